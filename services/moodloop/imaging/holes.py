"""Telling a hole in an object from a part of it that has the ground's color."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from moodloop.imaging.ground import Ground
from moodloop.imaging.picture import Plane

Contour = NDArray[Any]

_NEIGHBORS = np.ones((3, 3), np.uint8)


def fill_gaps(solid: Plane, contrast: Plane, ground: Ground) -> Plane:
    """Fill every enclosed gap in `solid` (0 or 255) but those through which the ground shows."""
    contours, hierarchy = cv2.findContours(solid, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    gaps = [contour for index, contour in enumerate(contours) if hierarchy[0, index, 3] >= 0]
    filled = cv2.drawContours(solid.copy(), gaps, -1, 255, cv2.FILLED)
    holes = [gap for gap in gaps if _shows_ground(gap, contrast, ground)]
    if not holes:
        return filled
    depth = cv2.distanceTransform(np.pad(filled, 1), cv2.DIST_L1, 3, dstType=cv2.CV_8U)[1:-1, 1:-1]
    rim = cv2.dilate(contrast, _NEIGHBORS, iterations=2)
    holes = [hole for hole in holes if _has_thin_clear_wall(hole, depth, rim)]
    # Labels are white or black, so on such a ground only its shape tells one from a hole.
    is_label_colored = ground.is_plain and not 10 < ground.colors[0, 0, 0] < 240
    if is_label_colored and len(holes) == 1 and _is_label_shaped(holes[0]):
        return filled
    return cv2.max(cv2.drawContours(filled, holes, -1, 0, cv2.FILLED), solid)


def _shows_ground(gap: Contour, contrast: Plane, ground: Ground) -> bool:
    if len(gap) < 12 or cv2.contourArea(gap) < contrast.size / 2000:
        return False
    left, top, width, height = cv2.boundingRect(gap)
    box = slice(top, top + height), slice(left, left + width)
    inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [gap], 255, offset=(-left, -top))
    core = cv2.erode(inside, _NEIGHBORS, borderValue=0)
    # Lettering counts against a gap here, which is what keeps a label from being a hole.
    return cv2.mean(contrast[box], core)[0] < ground.tolerance * 0.5


def _has_thin_clear_wall(hole: Contour, depth: Plane, rim: Plane) -> bool:
    """A handle or a chair's leg is thin and stands out. A highlight fades, and a logo lies deep."""
    columns, rows = hole[:, 0].T
    width = 4 * cv2.contourArea(hole) / len(hole)
    is_thin = depth[rows, columns].min() < 1.5 * width
    winds_around_lettering = len(hole) > 1.5 * cv2.arcLength(cv2.convexHull(hole), closed=True)
    return bool(is_thin and not winds_around_lettering and np.mean(rim[rows, columns] > 24) > 0.85)


def _is_label_shaped(hole: Contour) -> bool:
    _, _, width, height = cv2.boundingRect(hole)
    return cv2.contourArea(hole) > 0.93 * (width - 1) * (height - 1)
