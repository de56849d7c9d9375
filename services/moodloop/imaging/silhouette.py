"""The pixels that stand out from a known ground, less its shadows. Planes hold 0 or 255."""

from typing import cast

import cv2
import numpy as np
from cv2.typing import MatLike

from moodloop.imaging.ground import Ground, refine_ground
from moodloop.imaging.holes import fill_gaps
from moodloop.imaging.picture import Mask, Pixels


def silhouette(ycc: Pixels, ground: Ground) -> Mask:
    """Return what is not `ground` in an H×W×3 YCrCb picture. It may be nothing."""
    contrast, tint = _contrast(ycc, ground)
    edges = _sharp_edges(contrast, ground)
    enclosed = _enclosed(edges, contrast)
    if not ground.is_plain:
        ground = refine_ground(ground, ycc, (enclosed | edges) == 0)
        contrast, tint = _contrast(ycc, ground)
    lighting = _could_be_lighting(ycc, ground, contrast, tint) & ~(enclosed | edges)
    solid = _above(contrast, ground.tolerance) & ~lighting
    solid = fill_gaps(cv2.morphologyEx(solid, cv2.MORPH_CLOSE, _square(3)), contrast, ground)
    return _without_specks(_tighten(solid, contrast)) > 0


def _square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def _above(plane: MatLike, level: float) -> Pixels:
    return cast(Pixels, cv2.threshold(plane, level, 255, cv2.THRESH_BINARY)[1])


def _contrast(ycc: Pixels, ground: Ground) -> tuple[MatLike, MatLike]:
    """Return how far each pixel is from the ground, and how far in hue alone."""
    luma, red, blue = cv2.split(cv2.absdiff(ycc, ground.colors))
    tint = cv2.max(red, blue)
    # JPEG stores hue at half size in larger blocks, so it bleeds much farther than lightness.
    bleed = cv2.convertScaleAbs(cv2.dilate(tint, _square(21)), alpha=0.3, beta=2)
    own_tint = cv2.convertScaleAbs(tint & cv2.compare(tint, bleed, cv2.CMP_GT), alpha=1.4)
    return _without_ringing(cv2.max(luma, own_tint)), tint


def _without_ringing(contrast: MatLike) -> MatLike:
    """Quiet JPEG's ripples within a block of a strong edge. A white sole there is steady, and stays."""
    ripple = cv2.convertScaleAbs(cv2.dilate(contrast, _square(17)), alpha=0.14)
    steady = cv2.morphologyEx(contrast, cv2.MORPH_OPEN, _square(3))
    steady &= cv2.compare(steady, ripple // 10, cv2.CMP_GT)
    return cv2.max(steady, contrast & cv2.compare(contrast, ripple, cv2.CMP_GT))


def _sharp_edges(contrast: MatLike, ground: Ground) -> Pixels:
    """Mark steps, however faint, but not slopes, however steep: outlines are steps, shadows are slopes."""
    close = cv2.morphologyEx(contrast, cv2.MORPH_GRADIENT, _square(3))
    wide = cv2.morphologyEx(contrast, cv2.MORPH_GRADIENT, _square(7))
    is_step = cv2.compare(close, cv2.convertScaleAbs(wide, alpha=0.5, beta=2), cv2.CMP_GT)
    return _above(close, 4 if ground.is_plain else 6 + 3 * ground.grain) & is_step


def _enclosed(edges: Pixels, contrast: MatLike) -> Pixels:
    """Mark pixels with an edge below them and on two of their other sides, which a cast shadow lacks."""
    walls = edges > 0
    walls[:, [0, -1]] |= contrast[:, [0, -1]] > 40
    walls[[0, -1]] |= contrast[[0, -1]] > 40
    left, right = _walled(walls)
    above, below = (side.T for side in _walled(cv2.transpose(walls.view(np.uint8)).view(np.bool_)))
    return (below & ((left & right) | (above & (left | right)))).view(np.uint8) * np.uint8(255)


def _walled(walls: Mask) -> tuple[Mask, Mask]:
    """Return whether each pixel has a wall before it in its row, and whether it has one after it."""
    width = walls.shape[1]
    first = np.where(walls.any(axis=1), walls.argmax(axis=1), width).astype(np.int16)
    last = np.where(first < width, width - 1 - walls[:, ::-1].argmax(axis=1), -1).astype(np.int16)
    columns = np.arange(width, dtype=np.int16)
    return columns >= first[:, None], columns <= last[:, None]


def _could_be_lighting(ycc: Pixels, ground: Ground, contrast: MatLike, tint: MatLike) -> Pixels:
    lit, luma = cv2.extractChannel(ground.colors, 0), cv2.extractChannel(ycc, 0)
    shaded = cv2.compare(luma, lit, cv2.CMP_LT) & cv2.compare(luma, lit // 2, cv2.CMP_GT)
    return ~_above(tint, 6 + 2 * ground.error) & (shaded | ~_above(contrast, 12 + 6 * ground.error))


def _tighten(solid: MatLike, contrast: MatLike) -> MatLike:
    """Move the outline to the middle of its step, where blur and compression leave it in place."""
    faint = cv2.compare(contrast, cv2.convertScaleAbs(cv2.dilate(contrast, _square(3)), alpha=0.4), cv2.CMP_LE)
    for _ in range(2):
        solid = solid & ~(faint & ~cv2.erode(solid, _square(3)))
    return solid


def _without_specks(solid: MatLike) -> MatLike:
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    sizes = [cv2.contourArea(contour) + cv2.arcLength(contour, True) / 2 for contour in contours]
    least = max(sizes, default=0) * 0.03
    return cv2.drawContours(solid, [c for c, s in zip(contours, sizes, strict=True) if s < least], -1, 0, cv2.FILLED)
