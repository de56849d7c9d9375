"""Reads Adobe Swatch Exchange (.ase) files."""

import struct

import numpy as np

from moodloop.likeness.palettes import to_hex
from moodloop.runtime.errors import Invalid

_MAX_BYTES = 1_000_000
_COLOR_BLOCK = 1
# sRGB for the corners of the cyan, magenta and yellow cube as coated paper prints them, and for black ink.
_INKS = np.array(
    [
        [[(255, 255, 255), (255, 242, 0)], [(236, 0, 140), (237, 28, 36)]],
        [[(0, 174, 239), (0, 166, 81)], [(46, 49, 146), (54, 54, 57)]],
    ]
)
_BLACK_INK = np.array([35, 31, 32]) / 255


def read_swatches(data: bytes) -> list[str]:
    """Return the colors as "#rrggbb"."""
    if len(data) > _MAX_BYTES:
        raise Invalid("TOO_LONG", "The swatch file is larger than 1 MB.")
    if not data.startswith(b"ASEF"):
        raise Invalid("BAD_SWATCH_FILE", "The swatch file is not an Adobe .ase file. Save the swatches for exchange.")
    colors, place = [], 12
    try:
        for _ in range(struct.unpack_from(">I", data, 8)[0]):
            kind, size = struct.unpack_from(">HI", data, place)
            if kind == _COLOR_BLOCK:
                [name_length] = struct.unpack_from(">H", data, place + 6)
                colors.append(_color(data[place + 8 + 2 * name_length : place + 6 + size]))
            place += 6 + size
    except (struct.error, KeyError):
        raise Invalid("BAD_SWATCH_FILE", "The swatch file is damaged or cut short. Save it again.") from None
    return colors


def _color(block: bytes) -> str:
    model = block[:4].strip().upper()
    count = {b"RGB": 3, b"CMYK": 4, b"LAB": 3, b"GRAY": 1}[model]
    values = np.nan_to_num(struct.unpack_from(f">{count}f", block, 4), posinf=0, neginf=0)
    if model == b"LAB":
        return to_hex(values.clip(-128, 128) * [100, 1, 1])
    rgb = 255 * np.resize(values.clip(0, 1), 3)
    if model == b"CMYK":
        cyan, magenta, yellow, black = (np.array([1 - ink, ink]) for ink in values.clip(0, 1))
        rgb = np.einsum("c,m,y,cmyk->k", cyan, magenta, yellow, _INKS) * (black[0] + black[1] * _BLACK_INK)
    return "#" + np.round(rgb).astype(np.uint8).tobytes().hex()
