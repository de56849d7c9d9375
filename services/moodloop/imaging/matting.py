"""An object's outline to a fraction of a pixel, so that a new surface leaves no rim of the old one."""

from dataclasses import dataclass

import cv2
import numpy as np

from moodloop.imaging.filters import blur, extend, grow, resize, widened
from moodloop.imaging.lettering import find_lettering
from moodloop.imaging.picture import Mask, Picture, Pixels, Plane

# Levels out of 255. An object that is nearer than this to its ground says little about where it ends.
_FAINT = 24
_NOISE = 5


@dataclass(frozen=True, eq=False)
class Matte:
    """A picture taken apart: `rgb` is about `coverage * surface + (1 - coverage) * ground`."""

    coverage: Plane  # H×W, float32
    surface: Pixels  # continued beyond the outline
    ground: Pixels  # continued behind the object


def unblended(rgb: Pixels, alpha: Pixels) -> Pixels:
    """Return the colors that give `rgb` when they lie over white."""
    return ~np.asarray(cv2.divide(~rgb, np.dstack([alpha] * 3), scale=255), np.uint8)


def enlarge(mask: Mask, shape: tuple[int, ...]) -> Mask:
    """Return the mask at another size, without the steps of its pixels."""
    if mask.shape == shape[:2]:
        return mask
    return resize(mask.astype(np.uint8) * np.uint8(255), shape, cv2.INTER_CUBIC) > 127


def snap(picture: Picture, rough: Mask) -> Mask:
    """Return at the picture's size every pixel that the object touches, within about one of `rough`'s own pixels."""
    shape = picture.rgb.shape
    if picture.alpha is not None:
        return enlarge(grow(rough, 1), shape) & (picture.alpha > 0)
    beyond = ~grow(rough, 1)
    if not beyond.any() or not rough.any():
        return enlarge(rough, shape)
    small = resize(picture.rgb, rough.shape)
    ground = extend(small, beyond)
    rough = rough | _gaps_in_print(small, distance(small, ground), rough)
    contrast = distance(picture.rgb, resize(ground, shape))
    mask = enlarge(rough, shape)
    if shape[0] > 1.2 * len(rough):
        nearby = blur(resize(contrast, rough.shape) * rough, 1.5) / (blur(rough, 1.5) + 1e-3)
        trust = resize(np.minimum(nearby / _FAINT, 1), shape)
        evidence = np.minimum(blur(contrast, 0.7) / resize(0.25 * nearby + _NOISE, shape) - 1, 1)
        mask = resize(blur(rough, 0.9), shape, cv2.INTER_CUBIC) + 0.44 * trust * evidence > 0.5
        # Thin parts, such as a cord, are too narrow to outlast the blur.
        mask |= enlarge(rough & ~grow(~grow(~rough, 1), 2), shape) & (evidence > 0)
    peak = cv2.dilate(contrast * mask, np.ones((3, 3), np.uint8))
    return mask | ((peak > _FAINT) & (contrast > _NOISE + peak // 20))


def _gaps_in_print(rgb: Pixels, contrast: Plane, mask: Mask) -> Mask:
    """Return the mask's holes that are only paper of the ground's color, hemmed in by lettering."""
    outlines, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    whole = cv2.drawContours(mask.astype(np.uint8), outlines, -1, (1,), cv2.FILLED) > 0
    holes = whole & ~mask
    # Such paper goes on around the hole. Most true holes have a wall of another color, which spares the search.
    if not holes.any() or (contrast[grow(holes, 4) & ~grow(holes, 1) & mask] < _FAINT).mean() < 0.1:
        return np.zeros_like(mask)
    _, numbers = cv2.connectedComponents(holes.view(np.uint8))
    near, cut_out = np.zeros_like(mask), np.zeros_like(mask)
    for line in find_lettering(rgb, whole):
        near[widened(line.box, 4)] = True
        # A hole that holds the ink too was cut on purpose.
        cut_out[line.box] |= (line.ink * holes[line.box]).sum() > 0.6 * line.ink.sum()
    return holes & np.isin(numbers, numbers[near]) & ~np.isin(numbers, numbers[cut_out])


def take_apart(rgb: Pixels, alpha: Pixels | None, mask: Mask) -> Matte:
    """Separate the object under `mask` from its ground."""
    if alpha is not None:
        coverage = alpha * mask / np.float32(255)
        surface = extend(unblended(rgb, alpha), coverage > 0.4 * coverage.max())
        return Matte(coverage, surface, np.full_like(rgb, 255))
    ground = extend(rgb, ~mask)
    contrast = distance(rgb, ground)
    peak = cv2.dilate(contrast * mask, np.ones((3, 3), np.uint8)).astype(np.float32)
    by_color = np.minimum(contrast / (0.9 * peak + 1), 1)
    by_shape = np.clip(2.2 * blur(mask, 0.9) - 1.05, 0.05, 1)
    trust = np.minimum(peak / (2 * _FAINT), 1)
    coverage = np.where(grow(~mask, 1), mask * (trust * by_color + (1 - trust) * by_shape), np.float32(1))
    return Matte(coverage, extend(rgb, coverage > 0.9), ground)


def distance(first: Pixels, second: Pixels) -> Plane:
    """Return the largest difference in any channel."""
    red, green, blue = cv2.split(cv2.absdiff(first, second))
    return cv2.max(cv2.max(red, green), blue)
