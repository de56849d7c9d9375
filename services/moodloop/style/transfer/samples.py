"""A style image at the size that its pattern is to have."""

import cv2
import numpy as np

from moodloop.imaging import Picture, bounds
from moodloop.imaging.filters import extend, resize
from moodloop.imaging.matting import unblended
from moodloop.imaging.picture import Pixels
from moodloop.style.transfer.settings import STYLE_SIDE

_LEAST_SIDE = 16
_LONGEST_STRIP = 4


def style_sample(picture: Picture, side: float = 256) -> Pixels:
    """Return the pixels that stand for the style on an object that is `side` pixels long: about side × side of them."""
    return at_side(motif(picture), side)


def motif(picture: Picture) -> Pixels:
    """Return the image without its transparency or a plain margin, and only the middle of a long strip."""
    picture = picture.resized(STYLE_SIDE)
    rgb = picture.rgb
    if picture.alpha is not None and picture.alpha.any():
        solid = picture.alpha > 0.9 * picture.alpha.max()
        rgb = extend(unblended(picture.rgb, picture.alpha), solid)[bounds(solid)]
    for _ in range(2):
        plain = rgb[:, ::4].std(axis=1).max(axis=1) < 10
        first, last = (min(int(rows.argmin()), len(rgb) // 8) for rows in (plain, plain[::-1]))
        excess = max(0, len(rgb) - first - last - _LONGEST_STRIP * rgb.shape[1]) // 2
        rgb = rgb[first + excess : len(rgb) - last - excess].swapaxes(0, 1)
    return np.ascontiguousarray(rgb)


def at_side(rgb: Pixels, side: float) -> Pixels:
    zoom = side / np.sqrt(rgb[..., 0].size)
    shape = tuple(max(_LEAST_SIDE, round(length * zoom)) for length in rgb.shape[:2])
    return resize(rgb, shape, cv2.INTER_CUBIC)
