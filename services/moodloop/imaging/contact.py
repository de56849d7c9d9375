"""The shadow where an object meets the floor, which passes for part of it but must not take its color."""

import cv2
import numpy as np

from moodloop.imaging.filters import gray, grow
from moodloop.imaging.masks import aspect_ratio, bounds
from moodloop.imaging.picture import Mask, Pixels, Plane

# Shares of the object's length: how deep the line can be, and how far above the lowest point it can lie.
_DEPTH, _RISE = 0.03, 0.08
_STEP = 45
_LEAST_SHADE = 14
_MOST_TINT = 34
_DARK, _PALE = 100, 150
_MOST_POOL_TINT = 26


def without_contact_shadow(rgb: Pixels, mask: Mask) -> Mask:
    """Return the mask without the shadow on the floor under and beside the object."""
    return _without_line(rgb, mask) & _without_pool(rgb, mask)


def _without_pool(rgb: Pixels, mask: Mask) -> Mask:
    """Clear the pale gray that spreads on the floor, as under a shoe's toe and arch."""
    rows, columns = bounds(mask)
    length = max(mask[rows, columns].shape)
    rise, depth = round(_RISE * length), round(_DEPTH * length)
    if depth < 2 or rows.stop - rows.start < 2.5 * rise or aspect_ratio(mask) < 0.75:
        return mask
    band = slice(rows.stop - rise, rows.stop), columns
    inside, colors = mask[band], rgb[band]
    # What stands on legs or on a thin arc has parts of its own that would pass for a pool.
    if mask[rows.stop - 2 * rise : rows.stop - depth, columns].all(axis=0).mean() < 0.3:
        return mask
    firm = inside & ((gray(colors) < _DARK) | (np.ptp(colors, axis=2) > _MOST_POOL_TINT))
    firm = cv2.morphologyEx(firm.view(np.uint8), cv2.MORPH_OPEN, np.ones((1, 3), np.uint8)) > 0
    below = ~np.logical_or.accumulate(firm[::-1])[::-1]
    # Gray is the floor's if the ground shows above it, or if it is under a foot that is nowhere pale itself.
    pool = inside & np.logical_or.accumulate(~inside & (np.arange(rise) >= depth)[:, None])
    if firm[-2 * depth : -depth // 2].all(axis=0).mean() > 0.15:
        pool |= inside & below & np.logical_or.accumulate(firm) & ~grow(firm, 1)
    # A pool is pale throughout and fades into a clean floor. The rim of a glass stands on a shaded one.
    count, pools = cv2.connectedComponents(pool.view(np.uint8))
    lower = np.minimum(np.arange(rows.stop - rise, rows.stop) + depth // 2, len(rgb) - 1), columns
    doubt = firm | (gray(colors) < _PALE) | (~mask[lower] & _is_shaded(gray(rgb[lower]), rgb))
    is_pool = np.bincount(pools.ravel(), doubt.ravel(), count) < 0.15 * np.bincount(pools.ravel())
    result = mask.copy()
    result[band] &= ~(pool & is_pool[pools.astype(int)])
    return result


def _without_line(rgb: Pixels, mask: Mask) -> Mask:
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
    in_shade = _is_shaded(levels[0], rgb)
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


def _is_shaded(floor: Plane, rgb: Pixels) -> Mask:
    return floor < float(np.median(gray(rgb[-1:]))) - _LEAST_SHADE


def _medians(values: Plane, reach: int) -> Plane:
    return np.median(np.lib.stride_tricks.sliding_window_view(np.pad(values, reach, "reflect"), 2 * reach + 1), axis=1)
