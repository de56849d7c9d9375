"""One object on a ground that no smooth surface describes: wood, grass, cloth or a room."""

import cv2
import numpy as np

from moodloop.imaging.figure import Figure, find_figure
from moodloop.imaging.picture import Mask, Pixels, Plane
from moodloop.imaging.prominence import stands_out
from moodloop.imaging.regions import split

# In fewer pixels, a ground's texture cannot be told from an object's detail.
_LEAST_SIDE = 72


def object_in_clutter(rgb: Pixels) -> Mask | None:
    """Return the mask of the one object that stands out in an H×W×3 picture, or None if none does."""
    if min(rgb.shape[:2]) < _LEAST_SIDE:
        return None
    regions = split(rgb)
    figure = find_figure(regions)
    chosen = figure.chosen[regions.labels].view(np.uint8)
    outlines, _ = cv2.findContours(chosen, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    if not outlines:
        return None
    outline = max(outlines, key=cv2.contourArea)
    solid = cv2.drawContours(np.zeros_like(chosen), [outline], -1, 255, cv2.FILLED)
    inside = regions.areas / 2 < np.bincount(regions.labels[solid > 0], minlength=len(regions.areas)) / solid.size
    if not stands_out(rgb, regions, inside, outline):
        return None
    solid[_see_through(figure, inside)[regions.labels]] = 0
    mask = _snap_to_edges(rgb, solid)
    return mask if mask.any() else None


def _see_through(figure: Figure, inside: Mask) -> Mask:
    """Mark the enclosed regions that look just like the frame, as the ground does through a handle."""
    return inside & ~figure.chosen & (figure.novelty < 0.3 * np.median(figure.novelty[inside]))


def _snap_to_edges(rgb: Pixels, solid: Plane) -> Mask:
    """Enlarge `solid` (0 or 255) to the picture, and move its outline to the strongest edge within two pixels."""
    rough = (cv2.resize(solid, rgb.shape[1::-1]) > 127).view(np.uint8)
    reach = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
    seeds = 2 * cv2.erode(rough, reach) + 1 - cv2.dilate(rough, reach)
    basins = cv2.watershed(np.ascontiguousarray(rgb), seeds.astype(np.int32))
    return (basins == 2) | ((basins < 0) & (rough > 0))
