"""The accepted file formats: how each one starts, and whether a file of it is whole."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from moodloop.imaging import errors


@dataclass(frozen=True)
class Format:
    name: str
    plugin: str
    media_type: str
    signature: bytes
    # Decoders overlook some cuts, such as one in an animation's later frames, and report others as damage.
    ends_early: Callable[[bytes], bool] = lambda _: False


def identify(data: bytes) -> Format:
    """Return the format that `data` starts as, whatever the file was named."""
    for candidate in _FORMATS:
        if re.match(candidate.signature, data, re.DOTALL):
            return candidate
    if re.match(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body)", data[:256], re.IGNORECASE):
        raise errors.web_page()
    raise errors.not_an_image()


def _png_ends_early(data: bytes) -> bool:
    return data.rfind(b"IEND\xaeB`\x82") < 0


def _webp_ends_early(data: bytes) -> bool:
    return 8 + int.from_bytes(data[4:8], "little") > len(data)


def _gif_ends_early(data: bytes) -> bool:
    def color_table(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    try:
        at = 13 + color_table(data[10])
        while data[at] in b"!,":
            at += 2 if data[at] == ord("!") else 11 + color_table(data[at + 9])
            while data[at]:
                at += data[at] + 1
            at += 1
    except IndexError:
        return True
    return False


def _boxes_end_early(data: bytes) -> bool:
    at, has_pixels = 0, False
    while at + 8 <= len(data):
        size, kind = int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        if size == 1:
            size = int.from_bytes(data[at + 8 : at + 16])
        if size < 8:
            return False
        if at + size > len(data):
            # Phones append trailers of their own, which are not boxes.
            return not has_pixels or kind in (b"mdat", b"meta", b"moov")
        has_pixels |= kind == b"mdat" or (kind == b"meta" and data.find(b"idat", at, at + size) >= 0)
        at += size
    return not has_pixels


_FORMATS = (
    Format("JPEG", "JPEG", "image/jpeg", rb"\xff\xd8\xff"),
    Format("PNG", "PNG", "image/png", rb"\x89PNG", _png_ends_early),
    Format("WebP", "WEBP", "image/webp", rb"RIFF....WEBP", _webp_ends_early),
    Format("TIFF", "TIFF", "image/tiff", rb"II[*+]\0|MM\0[*+]"),
    Format("GIF", "GIF", "image/gif", rb"GIF8[79]a", _gif_ends_early),
    Format("BMP", "BMP", "image/bmp", rb"BM.{12}.\0\0\0"),
    Format("AVIF", "AVIF", "image/avif", rb"....ftyp(m[is]f1(....){1,6})?avi[fs]", _boxes_end_early),
    Format("HEIC", "HEIF", "image/heic", rb"....ftyp(he[iv][cxms]|m[is]f1)", _boxes_end_early),
    Format("PSD", "PSD", "image/vnd.adobe.photoshop", rb"8BPS"),
)
