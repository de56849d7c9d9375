"""The dark line where an object meets the floor, which passes for part of it but must not take its color."""

import cv2
import numpy as np

from moodloop.imaging.filters import gray
from moodloop.imaging.masks import bounds
from moodloop.imaging.picture import Mask, Pixels, Plane

# Shares of the object's length: how deep the line can be, and how far above the lowest point it can lie.
_DEPTH, _RISE = 0.03, 0.08
_STEP = 45
_LEAST_SHADE = 14
_MOST_TINT = 34


def without_contact_shadow(rgb: Pixels, mask: Mask) -> Mask:
    """Peel gray off the object's underside for as long as it deepens upward, as a shadow does."""
    rows, _ = bounds(mask)
    length = max(mask[bounds(mask)].shape)
    depth, below = round(_DEPTH * length), max(2, length // 120)
    lowest = len(mask) - 1 - mask[::-1].argmax(axis=0)
    x = np.flatnonzero(mask.any(axis=0) & (lowest > rows.stop - _RISE * length) & (lowest + below < len(mask)))
    if depth < 2 or not len(x) or rows.stop - rows.start < 6 * depth:
        return mask
    y = np.maximum(lowest[x] + np.arange(below, -depth - 1, -1)[:, None], 0)
    strip = rgb[y, x]
    levels = cv2.blur(gray(strip).astype(np.float32), (2 * below + 1, 1))
    fall = levels[:-1] - levels[1:]
    # Where the slope levels off or turns, the object's own surface begins. On an unshaded floor a step ends it too.
    in_shade = levels[0] < np.median(gray(rgb[-1:])) - _LEAST_SHADE
    deepens = (fall > 400 / length) & (in_shade | (fall < _STEP)) & (np.ptp(strip[1:], axis=2) < _MOST_TINT)
    deepens[: below + 1] |= in_shade
    deepens[:below] = True
    peeled = np.logical_and.accumulate(deepens).sum(axis=0) - below
    # One stretch of shadow that was left would show as a notch. The depth's own median spares a rounded tip.
    reach = length // 25
    tops = np.maximum(_medians(lowest[x] - peeled, reach), lowest[x] - 1.5 * _medians(peeled, reach))
    result = mask.copy()
    result[y, x] &= y <= tops
    return result


def _medians(values: Plane, reach: int) -> Plane:
    return np.median(np.lib.stride_tricks.sliding_window_view(np.pad(values, reach, "reflect"), 2 * reach + 1), axis=1)
