"""The pixels that stand out from a known ground, less its shadows. Planes that mark pixels hold 0 or 255."""

import cv2
import numpy as np

from moodloop.imaging.ground import Ground, refine_ground
from moodloop.imaging.holes import fill_gaps
from moodloop.imaging.picture import Mask, Pixels, Plane

# Contrast, in levels out of 255, that no noise or unevenness of a ground reaches.
_CLEAR = 40


def silhouette(ycc: Pixels, ground: Ground) -> Mask:
    """Return what is not `ground` in an H×W×3 YCrCb picture. It may be nothing."""
    contrast, tint = _contrast(ycc, ground)
    edges = _sharp_edges(contrast, ground)
    enclosed = _enclosed(edges, contrast, ground)
    if not ground.is_plain:
        ground = refine_ground(ground, ycc, (enclosed | edges) == 0)
        contrast, tint = _contrast(ycc, ground)
    lighting = _could_be_lighting(ycc, ground, contrast, tint) & ~(enclosed | edges)
    solid: Plane = _above(contrast, ground.tolerance) & ~lighting
    clear = _above(contrast, _CLEAR)
    if ground.is_plain and cv2.countNonZero(solid) < 0.2 * cv2.countNonZero(clear):
        solid = clear  # Nothing is there to cast such a shadow, so it is an object out of focus.
    solid = fill_gaps(_mend(solid, clear), contrast, ground)
    if not ground.is_plain and cv2.mean(contrast, solid)[0] < 1.5 * ground.tolerance:
        return np.zeros(solid.shape, np.bool_)  # Only the mottling of a paper or a cloth stands out.
    return _without_specks(_tighten(solid, contrast)) > 0


def _square(side: int) -> Plane:
    return np.ones((side, side), np.uint8)


def _above(plane: Plane, level: float) -> Plane:
    return cv2.threshold(plane, level, 255, cv2.THRESH_BINARY)[1]


def _exceeds(plane: Plane, other: Plane) -> Plane:
    return cv2.compare(plane, other, cv2.CMP_GT)


def _peak(plane: Plane, side: int) -> Plane:
    return cv2.dilate(plane, _square(side))


def _morph(plane: Plane, operation: int, side: int) -> Plane:
    return cv2.morphologyEx(plane, operation, _square(side))


def _closed(plane: Plane, side: int) -> Plane:
    # OpenCV's default border would join the object to a frame that is near.
    return cv2.max(plane, cv2.morphologyEx(plane, cv2.MORPH_CLOSE, _square(side), borderValue=0))


def _contrast(ycc: Pixels, ground: Ground) -> tuple[Plane, Plane]:
    """Return how far each pixel is from the ground, and how far in hue alone."""
    luma, red, blue = cv2.split(cv2.absdiff(ycc, ground.colors))
    tint = cv2.max(red, blue)
    # JPEG stores hue at half size in larger blocks, so it bleeds much farther than lightness.
    bleed = cv2.convertScaleAbs(_peak(tint, 21), alpha=0.3, beta=2)
    own_tint = cv2.convertScaleAbs(tint & _exceeds(tint, bleed), alpha=1.4)
    return _without_ringing(cv2.max(luma, own_tint)), tint


def _without_ringing(contrast: Plane) -> Plane:
    """Quiet JPEG's ripples within a block of a strong edge. A white sole there is steady, and stays."""
    ripple = cv2.convertScaleAbs(_peak(contrast, 17), alpha=0.14)
    steady = _morph(contrast, cv2.MORPH_OPEN, 3)
    steady &= _exceeds(steady, ripple // 10)
    above_ripple: Plane = contrast & _exceeds(contrast, ripple)
    return cv2.max(steady, above_ripple)


def _sharp_edges(contrast: Plane, ground: Ground) -> Plane:
    """Mark steps, however faint, but not slopes, however steep: outlines are steps, shadows are slopes."""
    close = _morph(contrast, cv2.MORPH_GRADIENT, 3)
    wide = _morph(contrast, cv2.MORPH_GRADIENT, 7)
    is_step = _exceeds(close, cv2.convertScaleAbs(wide, alpha=0.5, beta=2))
    return _above(close, 4 if ground.is_plain else 5 + 4 * ground.grain) & is_step


def _enclosed(edges: Plane, contrast: Plane, ground: Ground) -> Plane:
    """Mark pixels with an edge below them and on two of their other sides, which a cast shadow lacks."""
    walls = edges > 0
    # Where the object runs out of the picture, the frame is its edge.
    walls[:, [0, -1]] |= contrast[:, [0, -1]] > (ground.tolerance if ground.is_plain else _CLEAR)
    walls[[0, -1]] |= contrast[[0, -1]] > _CLEAR
    left, right = _walled(walls)
    above, below = (side.T for side in _walled(cv2.transpose(walls.view(np.uint8)).view(np.bool_)))
    between = left & right
    # A gray object can sink into its own shadow and lose its lower edge.
    enclosed = (below & (between | (above & (left | right)))) | (between & above & (contrast > _CLEAR))
    return enclosed.view(np.uint8) * np.uint8(255)


def _walled(walls: Mask) -> tuple[Mask, Mask]:
    """Return whether each pixel has a wall before it in its row, and whether it has one after it."""
    width = walls.shape[1]
    first = np.where(walls.any(axis=1), walls.argmax(axis=1), width).astype(np.int16)
    last = np.where(first < width, width - 1 - walls[:, ::-1].argmax(axis=1), -1).astype(np.int16)
    columns = np.arange(width, dtype=np.int16)
    return columns >= first[:, None], columns <= last[:, None]


def _could_be_lighting(ycc: Pixels, ground: Ground, contrast: Plane, tint: Plane) -> Plane:
    lit, luma = cv2.extractChannel(ground.colors, 0), cv2.extractChannel(ycc, 0)
    shaded = _exceeds(lit, luma) & _exceeds(luma, lit // 2)
    # Shade dims a colored ground's hue along with its lightness.
    brightness, red, blue, _ = cv2.mean(ground.colors[::8, ::8])
    saturation = max(abs(red - 128), abs(blue - 128)) / max(brightness, 1)
    drift = cv2.convertScaleAbs(cv2.absdiff(luma, lit), alpha=1.2 * saturation, beta=6 + 2 * ground.error)
    return ~_exceeds(tint, drift) & (shaded | ~_above(contrast, 12 + 6 * ground.error))


def _mend(solid: Plane, clear: Plane) -> Plane:
    """Bridge breaks in the outline: hairlines anywhere, and wider ones where it is faint."""
    faint = solid & ~_peak(clear, 5)
    reach = max(solid.shape) // 24 | 1
    return _closed(solid | _closed(faint, reach), 3)


def _tighten(solid: Plane, contrast: Plane) -> Plane:
    """Move the outline to the middle of its step, where blur and compression leave it in place."""
    keep = _exceeds(contrast, cv2.convertScaleAbs(_peak(contrast, 3), alpha=0.4))
    for _ in range(2):
        solid = solid & (keep | _morph(solid, cv2.MORPH_ERODE, 3))
    return solid


def _without_specks(solid: Plane) -> Plane:
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    sizes = [cv2.contourArea(contour) + cv2.arcLength(contour, True) / 2 for contour in contours]
    least = max(sizes, default=0) * 0.03
    specks = [contour for contour, size in zip(contours, sizes, strict=True) if size < least]
    return cv2.drawContours(solid, specks, -1, 0, cv2.FILLED)
