"""Letter-spaced capitals, set in the font that Pillow bundles."""

from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from moodloop.demo.canvas import Field, look_up

_EM = 96
_LINE = 128
_CAPITAL = 0.7 * _EM
_TRACKING = 22


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(_EM)


@lru_cache(maxsize=256)
def _glyph(letter: str) -> Field:
    image = Image.new("L", (round(_font().getlength(letter)) + _TRACKING, _LINE))
    baseline = (_TRACKING / 2, (_LINE + _CAPITAL) / 2)
    ImageDraw.Draw(image).text(baseline, letter, fill=255, font=_font(), anchor="ls")
    return np.asarray(image, np.float32) / 255


def text_width(text: str) -> float:
    """Return the length of a line in units of the height of its capitals."""
    return sum(_glyph(letter).shape[1] for letter in text.upper()) / _CAPITAL


def set_line(text: str, x: Field, y: Field, height: float, pixel: float) -> Field:
    """Return the ink of a line centered on x = y = 0, whose capitals are `height` tall."""
    line = np.hstack([_glyph(letter) for letter in f" {text.upper()} "])
    unit = height / _CAPITAL
    shrink = min(1.0, 1.5 * unit / pixel)
    size = (max(3, round(line.shape[1] * shrink)), max(3, round(_LINE * shrink)))
    small = np.pad(np.asarray(cv2.resize(line, size, interpolation=cv2.INTER_AREA), np.float32), 1)
    half_width = line.shape[1] * unit / 2 * (1 + 1 / size[0])
    half_height = _LINE * unit / 2 * (1 + 1 / size[1])
    return look_up(small, x / half_width, -y / half_height)
