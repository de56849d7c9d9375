"""Labels and plates: small plain shapes with a clear edge, that carry lettering."""

from collections.abc import Sequence

import cv2
import numpy as np

from moodloop.imaging.filters import blur, resize, scaled, widened
from moodloop.imaging.lettering import Line
from moodloop.imaging.matting import distance
from moodloop.imaging.picture import Mask, Pixels, Plane

_WORK_SIDE = 1024
# Of the object. A larger plain area is the product itself.
_LARGEST = 0.3
_LEAST_CONTRAST = 30


def find_labels(blank: Pixels, mask: Mask, lines: Sequence[Line]) -> Plane:
    """Return how much of each pixel is on a label, from 0 to 1. `blank` is the picture without its lines' ink."""
    zoom = min(1, _WORK_SIDE / max(mask.shape))
    small = resize(blank, scaled(mask.shape, zoom))
    kernel = np.ones((3, 3), np.uint8)
    steps = distance(np.asarray(cv2.dilate(small, kernel)), np.asarray(cv2.erode(small, kernel)))
    edges = cv2.dilate(steps, kernel, iterations=2) >= _LEAST_CONTRAST
    boxes = [box for line in lines if steps[box := widened(line.box, -1, 1 / zoom)].size]
    for box in boxes:
        steps[box] //= 2
    labels, largest = np.zeros(steps.shape, np.bool_), _LARGEST * mask.sum() * zoom**2
    for most in (36, 20, 10):
        _, areas, stats, _ = cv2.connectedComponentsWithStats((steps < most).view(np.uint8), connectivity=4)
        for box in boxes:
            area = int(np.median(areas[box]))
            if area and not labels[box].all() and 1.5 * areas[box].size < stats[area, 4] < largest:
                labels |= _as_label(small, edges, areas == area)
    # A step is two pixels wide, and one of them is the label's.
    return resize(np.minimum(2.2 * blur(labels, 0.8), 1) ** 2, mask.shape)


def _as_label(rgb: Pixels, edges: Mask, area: Mask) -> Mask:
    """Return the area filled in, or nothing unless it is convex, edged all round and unlike its surroundings."""
    hull = cv2.convexHull(cv2.findNonZero(area.view(np.uint8)))
    whole = cv2.fillConvexPoly(np.zeros(area.shape, np.uint8), hull, (1,)) > 0
    if area.sum() < 0.91 * whole.sum():
        return np.zeros_like(area)
    reach = 2 + max(area.shape) // 50
    rings = cv2.distanceTransform((~whole).view(np.uint8), cv2.DIST_L2, 3).round().astype(int)
    # The front of a glass bottle is plain and convex too, but somewhere it fades into the sides.
    if edges[rings == 1].mean() < 0.95:
        return np.zeros_like(area)
    alike = distance(rgb, np.full_like(rgb, np.median(rgb[area], axis=0))) < _LEAST_CONTRAST
    likeness = np.bincount(rings.ravel(), alike.ravel()) / np.bincount(rings.ravel()).clip(1)
    # A keyline ends the plain area, but the paper goes on beyond it.
    margin = np.flatnonzero(np.r_[1, likeness[1 : reach + 1]] > 0.8)[-1]
    beyond = likeness[margin + 2 : margin + reach]
    return (rings <= max(0, margin - 1)) & (beyond.size > 0 and beyond.mean() < 0.4)
