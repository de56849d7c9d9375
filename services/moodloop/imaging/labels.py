"""Labels and plates: small plain shapes with a clear edge, that carry lettering."""

from collections.abc import Sequence

import cv2
import numpy as np

from moodloop.imaging.filters import grow, resize, scaled
from moodloop.imaging.lettering import Line
from moodloop.imaging.matting import distance
from moodloop.imaging.picture import Mask, Pixels, Plane

_WORK_SIDE = 1024
# Of the object. A larger plain area is the product itself.
_LARGEST = 0.3


def find_labels(blank: Pixels, mask: Mask, lines: Sequence[Line]) -> Plane:
    """Return how much of each pixel is on a label, from 0 to 1. `blank` is the picture without its lines' ink."""
    zoom = min(1, _WORK_SIDE / max(mask.shape))
    small = resize(blank, scaled(mask.shape, zoom))
    labels, seen = np.zeros(small.shape[:2], np.uint8), np.zeros(small.shape[:2], np.bool_)
    for line in lines:
        y, x = (int((span.start + size / 2) * zoom) for span, size in zip(line.box, line.ink.shape, strict=True))
        if seen[y, x]:
            continue
        paper = np.full_like(small, np.median(line.blank[::2, ::2], axis=(0, 1)))
        unlike = distance(small, paper)
        for tolerance in (50, 28, 14):
            like = (unlike < tolerance).astype(np.uint8)
            like[y, x] = 1
            shape = cv2.floodFill(like, None, (x, y), (2,))[1] == 2
            hull = cv2.convexHull(cv2.findNonZero(shape.view(np.uint8)))
            whole = cv2.fillConvexPoly(np.zeros_like(labels), hull, (1,)) > 0
            if _is_label(shape, whole, unlike, tolerance, line.ink.size * zoom**2, mask.sum() * zoom**2):
                labels[whole] = 1
                break
        seen |= shape | (labels > 0)
    return resize(cv2.GaussianBlur(labels.astype(np.float32), (3, 3), 0.6), mask.shape)


def _is_label(shape: Mask, whole: Mask, unlike: Plane, tolerance: int, least: float, object_area: float) -> bool:
    """It is convex, and all around it the color ends at a step, where a highlight would fade out."""
    if not least < whole.sum() < _LARGEST * object_area or shape.sum() < 0.82 * whole.sum():
        return False
    reach = max(2, max(shape.shape) // 200)
    rim = whole & grow(~whole, 1)
    step = cv2.morphologyEx(unlike, cv2.MORPH_GRADIENT, np.ones((2 * reach + 1,) * 2, np.uint8))
    return bool(shape[rim].mean() > 0.6 and np.percentile(step[rim], 12) > 0.9 * tolerance + 8)
