"""Contact sheets: pictures in rows, with captions."""

import io
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.request import urlopen

if TYPE_CHECKING:
    from PIL.Image import Image

    from moodloop.v1.catalog_pb2 import Design

_PAPER, _INK, _FAINT = "#f6f5f2", "#1d1d1f", "#6b6a66"
_GAP, _LINE, _BAR = 16, 17, 8


@dataclass(frozen=True)
class Tile:
    picture: "Image"
    caption: str = ""
    note: str = ""
    """Fainter, on up to three lines below the caption."""
    color: str = ""
    """Of a bar below the picture."""


def fetch_picture(url: str) -> "Image":
    """Return the image at one of a design's URLs, in RGB, on white where it is transparent."""
    from PIL import Image

    with urlopen(url, timeout=60) as response:
        picture = Image.open(io.BytesIO(response.read())).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def fetch_pictures(designs: Sequence["Design"], size: str = "small") -> list["Image"]:
    """`size` is "small", "medium" or "large"."""
    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(fetch_picture, [getattr(design.image, f"{size}_url") for design in designs]))


def in_rows(tiles: Sequence[Tile], columns: int = 8) -> list[Sequence[Tile]]:
    return [tiles[start : start + columns] for start in range(0, len(tiles), columns)]


def contact_sheet(rows: Sequence[Sequence[Tile]], title: str = "", side: int = 192) -> "Image":
    """Fit each picture into a square of `side` pixels."""
    from PIL import Image, ImageDraw, ImageFont, ImageOps

    font, heading = ImageFont.load_default(13), ImageFont.load_default(18)
    texts = [
        [
            [(line, _INK) for line in _wrapped(tile.caption, font, side, 1)]
            + [(line, _FAINT) for line in _wrapped(tile.note, font, side, 3)]
            for tile in row
        ]
        for row in rows
    ]
    below = side + _BAR * any(tile.color for row in rows for tile in row)
    heights = [below + _LINE * max(map(len, row), default=0) + _GAP for row in texts]
    width, top = _GAP + max([1, *map(len, rows)]) * (side + _GAP), _GAP + (2 * _LINE if title else 0)
    sheet = Image.new("RGB", (width, top + sum(heights)), _PAPER)
    draw = ImageDraw.Draw(sheet)
    draw.text((_GAP, _GAP), "".join(_wrapped(title, heading, width - 2 * _GAP, 1)), _INK, heading)
    for row, row_texts, height in zip(rows, texts, heights, strict=True):
        for left, tile, lines in zip(range(_GAP, width, side + _GAP), row, row_texts, strict=False):
            sheet.paste(ImageOps.pad(tile.picture.convert("RGB"), (side, side), color="white"), (left, top))
            if tile.color:
                draw.rectangle((left, top + side, left + side - 1, top + below - 1), tile.color)
            for number, (line, ink) in enumerate(lines):
                draw.text((left, top + below + 4 + number * _LINE), line, ink, font)
        top += height
    return sheet


def _wrapped(text: str, font: Any, width: int, most: int) -> list[str]:
    lines: list[str] = []
    for word in text[:500].split():
        if lines and (len(lines) == most or font.getlength(f"{lines[-1]} {word}") <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [_shortened(line, font, width) for line in lines]


def _shortened(line: str, font: Any, width: int) -> str:
    cuts = (line[:end].rstrip() + "..." for end in range(min(len(line), width // 3), 0, -1))
    return line if font.getlength(line) <= width else next((cut for cut in cuts if font.getlength(cut) <= width), "")
