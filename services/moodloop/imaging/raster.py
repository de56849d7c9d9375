"""From an open image of any mode and depth to 8-bit sRGB and alpha, at the size asked for."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PIL import Image, PngImagePlugin, TiffImagePlugin

from moodloop.imaging.picture import Pixels, shrink
from moodloop.imaging.profiles import to_srgb

_BAND_PIXELS = 4_000_000
_DEEP_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")


def read_pixels(image: Image.Image, size: tuple[int, int]) -> tuple[Pixels, Pixels | None]:
    """Return sRGB, not premultiplied, and alpha if there is any, at `size` (width, height)."""
    if size != image.size:
        image.draft(None, size)
    _match_transparent_color(image)
    image.load()
    to_8_bit = partial(_rescale, white=_white_level(image)) if image.mode in _DEEP_MODES else _expand
    small = _reduce(image, size, to_8_bit)
    if small.size != size:
        small = _shrink(small, size)
    if small.mode not in ("LA", "RGBA"):
        return to_srgb(small, image.info), None
    return to_srgb(small.convert(small.mode[:-1]), image.info), np.asarray(small.getchannel("A"))


def _match_transparent_color(image: Image.Image) -> None:
    """Put a PNG's transparent color on the 8-bit scale on which Pillow delivers its pixels."""
    if not isinstance(image, PngImagePlugin.PngImageFile) or "transparency" not in image.info:
        return
    stored_as, color = image.tile[0].args, image.info["transparency"]
    if stored_as == "RGB;16B":
        image.info["transparency"] = tuple(level >> 8 for level in color)
    elif stored_as in ("L;2", "L;4"):
        white = 3 if stored_as == "L;2" else 15
        image.info["transparency"] = (color & white) * 255 // white


def _reduce(image: Image.Image, size: tuple[int, int], to_8_bit: Callable[[Image.Image], Image.Image]) -> Image.Image:
    """Shrink by whole factors, band by band, so that a huge image is never in memory twice."""
    across, down = max(1, image.width // size[0] // 2), max(1, image.height // size[1] // 2)
    if across == down == 1 and image.width * image.height <= _BAND_PIXELS:
        return to_8_bit(image)
    rows = down * max(1, _BAND_PIXELS // (image.width * down))
    mode = to_8_bit(image.crop((0, 0, 1, 1))).mode
    reduced = Image.new(mode, (-(-image.width // across), -(-image.height // down)))
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        reduced.paste(to_8_bit(band).reduce((across, down)), (0, top // down))
    return reduced


def _shrink(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    # Premultiplying keeps the color that hides under transparent pixels out of the edges.
    mode = {"LA": "La", "RGBA": "RGBa"}.get(image.mode, image.mode)
    if mode == "LAB":  # Pillow exports a and b as signed bytes, which OpenCV would average as unsigned.
        return image.resize(size, Image.Resampling.BOX)
    pixels = shrink(np.asarray(image if mode == image.mode else image.convert(mode)), size)
    small = Image.frombytes(mode, size, pixels.tobytes())
    return small if mode == image.mode else small.convert(image.mode)


def _expand(image: Image.Image) -> Image.Image:
    if image.mode in ("CMYK", "LAB"):
        return image
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    if image.has_transparency_data:
        mode += "A"
    return image if image.mode == mode else image.convert(mode)


def _white_level(image: Image.Image) -> float:
    if image.mode.startswith("I;16"):
        if isinstance(image, TiffImagePlugin.TiffImageFile):
            return 2 ** image.tag_v2[TiffImagePlugin.BITSPERSAMPLE][0] - 1
        return 65535
    # Floats and 32-bit integers declare no range, so take the smallest usual one that holds them.
    brightest = float(np.max(image.getextrema()))
    return next((white for white in (1, 255, 65535) if brightest <= white * 1.5), brightest)


def _rescale(image: Image.Image, white: float) -> Image.Image:
    levels = np.asarray(image)
    scaled = np.nan_to_num(levels.astype(np.float32) * (255 / white), copy=False)
    gray = np.clip(scaled + 0.5, 0, 255).astype(np.uint8)
    if "transparency" not in image.info:
        return Image.fromarray(gray)
    return Image.fromarray(np.dstack([gray, (levels != image.info["transparency"]) * np.uint8(255)]))
