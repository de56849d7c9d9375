"""The one path from a file's bytes to a picture."""

import io
import warnings
from collections.abc import Callable
from contextlib import closing

import cv2
import numpy as np
import pi_heif
from PIL import ExifTags, Image, TiffImagePlugin

from moodloop.imaging import errors
from moodloop.imaging.formats import Format, identify
from moodloop.imaging.limits import MAX_BYTES, MAX_PIXELS
from moodloop.imaging.picture import Picture, Pixels, fit, unless_opaque
from moodloop.imaging.raster import read_pixels

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Pillow's own limit is lower than ours, and it can only be set for the whole process.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.simplefilter("error", Image.DecompressionBombWarning)

_UPRIGHT: dict[int, Callable[[Pixels], Pixels]] = {
    1: lambda pixels: pixels,
    2: lambda pixels: pixels[:, ::-1],
    3: lambda pixels: pixels[::-1, ::-1],
    4: lambda pixels: pixels[::-1],
    5: lambda pixels: pixels.swapaxes(0, 1),
    6: lambda pixels: pixels[::-1].swapaxes(0, 1),
    7: lambda pixels: pixels[::-1, ::-1].swapaxes(0, 1),
    8: lambda pixels: pixels[:, ::-1].swapaxes(0, 1),
}


def decode(data: bytes, max_side: int | None = None) -> Picture:
    """Return the file's first or primary image, upright, in sRGB and no larger than `max_side`.

    Whatever the bytes, the only exception is `ImageError`.
    """
    if not data:
        raise errors.empty_file()
    if len(data) > MAX_BYTES:
        raise errors.too_many_bytes()
    file_format = identify(data)
    if file_format.ends_early(data):
        raise errors.truncated_image()
    try:
        with closing(_open(data, file_format)) as image:
            return _read(image, file_format, max_side)
    except errors.ImageError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise errors.too_many_pixels() from error
    except Exception as error:  # Decoders raise nearly every built-in type on bad input.
        if "truncated" in str(error).lower() or "not enough image data" in str(error):
            raise errors.truncated_image() from error
        raise errors.damaged_image(file_format.name) from error


class _Source(io.BytesIO):
    """Notes a read past the end, which is all that tells a header cut short from a damaged one."""

    ran_out = False

    def read(self, size: int | None = -1, /) -> bytes:
        chunk = super().read(size)
        self.ran_out |= size is not None and len(chunk) < size
        return chunk


def _open(data: bytes, file_format: Format) -> Image.Image:
    source = _Source(data)
    try:
        image = Image.open(source, formats=[file_format.plugin])
    except (OSError, ValueError) as error:
        if source.ran_out:
            raise errors.truncated_image() from error
        raise
    if image.width * image.height > MAX_PIXELS:
        raise errors.too_many_pixels()
    if isinstance(image, TiffImagePlugin.TiffImageFile) and (source.ran_out or _tiff_end(image) > len(data)):
        raise errors.truncated_image()
    return image


def _tiff_end(image: TiffImagePlugin.TiffImageFile) -> int:
    tags = image.tag_v2
    starts = tags.get(TiffImagePlugin.STRIPOFFSETS) or tags.get(TiffImagePlugin.TILEOFFSETS, ())
    lengths = tags.get(TiffImagePlugin.STRIPBYTECOUNTS) or tags.get(TiffImagePlugin.TILEBYTECOUNTS, ())
    return max(map(sum, zip(starts, lengths, strict=False)), default=0)


def _read(image: Image.Image, file_format: Format, max_side: int | None) -> Picture:
    width, height = image.size
    rgb, alpha = read_pixels(image, fit(image.size, max_side))
    orientation = _orientation(image)
    if orientation >= 5:
        width, height = height, width
    rgb = np.ascontiguousarray(_UPRIGHT[orientation](rgb))
    if alpha is not None:
        alpha = unless_opaque(np.ascontiguousarray(_UPRIGHT[orientation](alpha)))
    if alpha is not None:
        coverage = cv2.merge([alpha] * 3)
        rgb = np.asarray(cv2.add(cv2.multiply(rgb, coverage, scale=1 / 255), ~coverage), np.uint8)
    return Picture(rgb, alpha, width, height, file_format.media_type)


def _orientation(image: Image.Image) -> int:
    """Return the turn that is left to make. TIFF and HEIC make theirs as they load."""
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        return int(orientation) if orientation in _UPRIGHT else 1
    except Exception:  # Broken metadata is no reason to refuse good pixels.
        return 1
