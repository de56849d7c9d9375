"""The map as one picture."""

import cmath
import io
import itertools
import math
from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps, ImageStat

from moodloop.cli.sheets import fetch_pictures
from moodloop.client import Client
from moodloop.v1.map_pb2 import Map, MapPlace, MapShading

_SEA, _INK, _WARM = "#e9e7e2", "#1c1b1a", "#d6452f"
_SMALLEST_TILE, _LARGEST_TILE = 28, 192
_FULL_ENOUGH = 0.2
_FETCHED_AT_ONCE = 256


def map_picture(
    client: Client, whole: Map, width: int, path: Sequence[MapPlace], shading: MapShading | None
) -> Image.Image:
    """Return a picture at most `width` pixels wide, with as many thumbnails as fit."""
    margin = width // 30
    fitting = (width - 2 * margin) / max(whole.columns, whole.rows)
    level = max(0, math.ceil(math.log2(_SMALLEST_TILE / fitting)))
    side = min(int(fitting * 2**level), _LARGEST_TILE)
    cell = side / 2**level
    size = (int(whole.columns * cell) + 2 * margin, -(-whole.rows >> level) * side + 2 * margin)

    def spread(raster: Image.Image, raster_level: int, method: Image.Resampling) -> Image.Image:
        step = 1 / (cell * 2**raster_level)
        return raster.transform(
            size, Image.Transform.AFFINE, (step, 0, -margin * step, 0, step, -margin * step), method
        )

    land = spread(Image.open(io.BytesIO(whole.overview)), whole.overview_level, Image.Resampling.NEAREST)
    land.putalpha(land.getchannel("A").point(lambda alpha: alpha // 4))
    places = [place for place in client.map_places(whole.catalog, level) if place.count >= _FULL_ENOUGH * 4**level]
    for start in range(0, len(places), _FETCHED_AT_ONCE):
        part = places[start : start + _FETCHED_AT_ONCE]
        for place, found in zip(part, fetch_pictures([place.design for place in part]), strict=True):
            left, top = (margin + side * (at >> level) for at in (place.column, place.row))
            land.paste(_squared(found, side), (left, top))
    opacity = land.getchannel("A").point(lambda alpha: alpha * 0.6 if path and not shading else alpha)
    if shading:
        raster = Image.frombytes("L", (shading.columns, shading.rows), bytes(int(255 * s) for s in shading.strengths))
        strength = spread(raster, shading.level, Image.Resampling.BICUBIC)
        land.paste(_WARM, mask=strength.point(lambda value: 0.25 * value))
        opacity = ImageChops.multiply(opacity, strength.point(lambda value: 80 + 1.2 * value))
    picture = Image.new("RGB", size, _SEA)
    picture.paste(land.convert("RGB"), mask=opacity)
    centers = [complex(margin + cell * (stop.column + 0.5), margin + cell * (stop.row + 0.5)) for stop in path]
    _draw_path(picture, centers, fetch_pictures([stop.design for stop in path]), max(side, width // 28))
    if shading:
        legend = f"Chance of a like: pale {shading.usual_chance:.0%} or less, red {shading.high_chance:.0%} or more"
        ImageDraw.Draw(picture).text((margin, size[1] - margin / 2), legend, _INK, anchor="lm", font_size=margin / 3)
    return picture


def _squared(picture: Image.Image, side: int) -> Image.Image:
    """Let the photo's own ground run on, so that neighbors join without a seam."""
    corners = Image.new("RGB", (2, 2))
    corners.putdata([picture.getpixel((x, y)) for y in (0, -1) for x in (0, -1)])  # type: ignore[arg-type]
    square = corners.resize((side, side), Image.Resampling.BILINEAR)
    # On a plain ground, a margin keeps tightly cropped objects from touching.
    room = 0.9 * side if max(ImageStat.Stat(corners).stddev) < 4 else side
    fitted = picture.resize([max(1, round(room * length / max(picture.size))) for length in picture.size])
    square.paste(fitted, ((side - fitted.width) // 2, (side - fitted.height) // 2))
    return square


def _draw_path(picture: Image.Image, centers: list[complex], stops: Sequence[Image.Image], side: int) -> None:
    for _, (a, b) in itertools.product(range(20), itertools.combinations(range(len(centers)), 2)):
        distance, angle = cmath.polar(centers[b] - centers[a])
        push = cmath.rect(max(0, 1.45 * side - distance) / 2, angle)
        centers[a], centers[b] = centers[a] - push, centers[b] + push
    draw, stroke, font = ImageDraw.Draw(picture), max(2, side // 24), ImageFont.load_default(side / 5)
    edge = side // 2 + 4 * stroke
    points = [
        (int(min(max(at.real, edge), picture.width - edge)), int(min(max(at.imag, edge), picture.height - edge)))
        for at in centers
    ]
    for color, thickness in (("white", 3 * stroke), (_INK, stroke)):
        draw.line(points, color, thickness)
    for number, ((x, y), stop) in enumerate(zip(points, stops, strict=True), 1):
        corner = (x - side // 2, y - side // 2)
        picture.paste(ImageOps.expand(_squared(stop, side - 2 * stroke), stroke, _INK), corner)
        draw.circle(corner, side / 7, _INK)
        draw.text(corner, str(number), "white", font, "mm")
