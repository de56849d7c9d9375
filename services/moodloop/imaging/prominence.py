"""Whether a figure stands out as a product on a ground does, or is only a part of a painting or a pattern."""

import cv2
import numpy as np

from moodloop.imaging.holes import Contour
from moodloop.imaging.picture import Mask, Pixels, Plane
from moodloop.imaging.regions import Regions

_LEAST_AREA, _USUAL_AREA, _MOST_AREA = 0.02, 0.22, 0.7
# Above even odds, since cutting a piece out of a painting loses more than measuring a photo whole.
_BAR = 16.9


def stands_out(rgb: Pixels, regions: Regions, inside: Mask, outline: Contour) -> bool:
    """Judge the regions that are `inside` the `outline`, which is in the coordinates of their labels."""
    area = regions.areas[inside].sum()
    if not _LEAST_AREA < area < _MOST_AREA:
        return False
    steps = cv2.morphologyEx(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    raggedness = cv2.arcLength(outline, closed=True) / cv2.arcLength(cv2.convexHull(outline), closed=True)
    cropped = regions.frame[inside].sum() / regions.lengths[inside[regions.first] & ~inside[regions.second]].sum()
    ground = regions.looks[~inside]
    # The weights follow a logistic fit to pasted products against paintings and bare grounds.
    score = (
        3.2 * np.log(1 + _separation(regions, inside))
        + 2.95 * np.log(3 + _step_along(outline, steps, regions))
        - 7.3 * np.log(raggedness)
        - 1.4 * np.log(area / _USUAL_AREA) ** 2
        - 60 * cropped
        # A ground has few hues, and is textured or blurred all over. A painting has more forms, each with edges.
        - np.log(1 + ground[:, 1:3].std(axis=0).sum())
        + 0.6 * np.average(ground[:, 3], weights=regions.areas[~inside])
        - 2.65 * np.log(2 + _strong_step_outside(inside, steps, regions))
    )
    return bool(score > _BAR)


def _separation(regions: Regions, inside: Mask) -> float:
    """Return how far the figure's looks are from the ground's, where one or two stray matches do not count."""
    apart = np.linalg.norm(regions.looks[inside, None] - regions.looks[~inside], axis=2)
    return float(np.average(np.partition(apart, 2, axis=1)[:, 2], weights=regions.areas[inside]))


def _step_along(outline: Contour, steps: Plane, regions: Regions) -> float:
    scale = np.divide(steps.shape, regions.labels.shape)
    rows, columns = ((outline[:, 0, ::-1] + 0.5) * scale).astype(np.intp).T
    return float(np.median(cv2.dilate(steps, np.ones((5, 5), np.uint8))[rows, columns]))


def _strong_step_outside(inside: Mask, steps: Plane, regions: Regions) -> float:
    near = cv2.dilate(inside[regions.labels].view(np.uint8), np.ones((5, 5), np.uint8))
    outside = cv2.resize(steps, near.shape[::-1], interpolation=cv2.INTER_NEAREST)[near == 0]
    return float(np.quantile(outside, 0.9)) if outside.size else 255
