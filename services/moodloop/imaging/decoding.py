"""The one path from a file's bytes to a picture."""

import io
import re
import warnings
from collections.abc import Callable
from contextlib import closing

import cv2
import numpy as np
import pi_heif
from PIL import ExifTags, Image, TiffImagePlugin

from moodloop.imaging import errors
from moodloop.imaging.formats import Format, identify
from moodloop.imaging.limits import MAX_BYTES, MAX_PIXELS, MAX_SIDE
from moodloop.imaging.picture import Picture, Pixels, fit, unless_opaque
from moodloop.imaging.raster import read_pixels

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Pillow's own limit is lower than ours, and it can only be set for the whole process.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.simplefilter("error", Image.DecompressionBombWarning)

_LARGE_WEBP_PIXELS = 20_000_000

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
    if file_format.plugin == "PSD" and data[22:24] == b"\0\x10":
        return _open_16_bit_psd(data, file_format)
    source = _Source(data)
    try:
        image = Image.open(source, formats=[file_format.plugin])
    except (OSError, ValueError) as error:
        if source.ran_out:
            raise errors.truncated_image() from error
        raise
    if image.width * image.height > MAX_PIXELS:
        raise errors.too_many_pixels()
    if max(image.size) > MAX_SIDE:
        raise errors.too_long()
    if file_format.plugin == "WEBP" and image.width * image.height > _LARGE_WEBP_PIXELS:
        return _load_large_webp(data, image)
    if isinstance(image, TiffImagePlugin.TiffImageFile) and (source.ran_out or _tiff_end(image) > len(data)):
        raise errors.truncated_image()
    # Pillow does not report an AVIF's primaries, which pi-heif does for the same box in a HEIC.
    if file_format.plugin == "AVIF" and (box := re.search(rb"colrnclx\0(.)", data[:4096], re.DOTALL)):
        image.info["nclx_profile"] = {"color_primaries": ord(box[1])}
    return image


def _open_16_bit_psd(data: bytes, file_format: Format) -> Image.Image:
    """Pillow reads only 8 bits, so present each sample as two pixels and keep the high one."""
    width = int.from_bytes(data[18:22])
    if 2 * width > MAX_SIDE:
        raise errors.too_long()
    doubled = _open(b"".join([data[:18], (2 * width).to_bytes(4), b"\0\x08", data[24:]]), file_format)
    bands = [Image.fromarray(np.asarray(band)[:, ::2]) for band in doubled.split()]
    image = Image.merge(doubled.mode, bands)
    image.info = doubled.info
    return image


def _load_large_webp(data: bytes, unread: Image.Image) -> Image.Image:
    """Pillow holds four copies of a WebP while it decodes, and OpenCV one. It declines files over 64 MB."""
    if len(data) > 64_000_000:
        return unread
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        return unread
    cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB, dst=pixels)
    image = Image.fromarray(pixels)
    image.info = unread.info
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
        coverage = np.dstack([alpha] * 3)
        rgb = np.asarray(cv2.add(cv2.multiply(rgb, coverage, scale=1 / 255), ~coverage), np.uint8)
    return Picture(rgb, alpha, width, height, file_format.media_type)


def _orientation(image: Image.Image) -> int:
    """Return the turn that is left to make. TIFF and HEIC make theirs as they load."""
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        return int(orientation) if orientation in _UPRIGHT else 1
    except Exception:  # Broken metadata is no reason to refuse good pixels.
        return 1
