"""The label: paper, a metal plate, or lettering straight on the body."""

import numpy as np

from moodloop.demo.bottle import Bottle
from moodloop.demo.canvas import Canvas, Field, Patch, bump, mix, ramp
from moodloop.demo.color import brightness, to_light
from moodloop.demo.lettering import set_line, text_width
from moodloop.demo.solid import Solid, corner

_DARK_INK = to_light("#1b1917")
_LIGHT_INK = to_light("#fbf7ee")


def draw_label(canvas: Canvas, bottle: Bottle, body: Solid) -> None:
    if bottle.label == "none":
        return
    middle = body.height * {"teardrop": 0.4, "tapered": 0.42, "urn": 0.58, "diamond": 0.55}.get(bottle.silhouette, 0.49)
    room = float(body.side(np.array([middle]))[0][0])
    half_width = min((room - 8) * (0.32 + 0.16 * bottle.label_size) + 7.5, 20.0)
    half_height = min(half_width * (0.62 + 0.5 * bottle.label_size), 0.19 * body.height)
    if bottle.label == "medallion":
        half_width = half_height = min(half_width, 0.25 * body.height)
    patch = canvas.patch(body.half_width, middle - half_height - 2, middle + half_height + 2)
    turn = (patch.x / room).clip(-1, 1) * (1 if body.section == "round" else 0.3)
    x = patch.x * (1 + turn * turn / 6)
    y = patch.y - middle + 0.5 * body.dip(patch.x) - 0.5 * body.bow
    trim = to_light(bottle.trim_color)
    foil = trim * (0.6 + 0.45 * bump(x / half_width - 0.3 * y / half_height, -0.35, 0.55))

    if bottle.label == "print":
        wording = _wording(bottle, patch, x, y, 1.15 * half_width, 1.25 * half_height)
        on_pale = canvas.light_under(patch, wording) > 0.27
        canvas.paint(patch, _DARK_INK if on_pale else 0.4 * foil + 0.6 * _LIGHT_INK, wording)
        return

    if bottle.label == "medallion":
        edge = half_width - np.hypot(x, y)
    elif bottle.label == "band":
        edge = np.minimum(0.8 * half_height - np.abs(y), body.distance(patch.x, patch.y) + 0.1)
    else:
        edge = corner(half_width - np.abs(x), half_height - np.abs(y), 0.4)
    if bottle.label == "plate":
        stock, ink, rule = (
            foil * mix(trim, 1.08, ramp(x / half_width - 0.5 * y / half_height, 1.5, -0.2)),
            _DARK_INK,
            0.45 * trim,
        )
    else:
        lit = 0.97 - 0.14 * turn - 0.42 * turn**4 + 0.03 * y / half_height
        stock = to_light(bottle.label_color) * lit + 0.012 * bump(turn, -0.5, 0.3)
        pale = brightness(bottle.label_color) > 0.5
        ink, rule = (_DARK_INK, 0.55 * foil) if pale else (foil, foil)
    border = 0.8 * half_height - np.abs(y) if bottle.label == "band" else edge
    if bottle.label == "band":
        stock = stock * (0.55 + 0.45 * ramp(body.distance(patch.x, patch.y), -1, 4))
        half_height *= 0.9
    light = mix(stock, rule, patch.line(border - 1.1, 0.26))
    inner = 0.86 if bottle.label == "medallion" else 1
    light = mix(light, ink, _wording(bottle, patch, x, y, inner * half_width, inner * half_height))
    light *= 1 - 0.4 * patch.line(edge, 0.35)
    canvas.paint(patch, light, patch.coverage(edge))


def _wording(bottle: Bottle, patch: Patch, x: Field, y: Field, half_width: float, half_height: float) -> Field:
    """Return the ink of the title, on two lines where it fits better so, above a line of small print."""
    words = bottle.title.split()
    lines = [" ".join(words[:-1]), words[-1]] if len(words) > 1 else words
    widest = max((text_width(line) for line in lines), default=1.0)
    height = min(1.48 * half_width / widest, 0.25 * half_height, 3.6)
    small = min(0.46 * height, 1.3 * half_width / text_width("eau de parfum"))
    leading = 1.6 * height
    first = (leading * len(lines) + small - height) / 2
    ink = 0.9 * set_line("eau de parfum", x, y - first + leading * len(lines) + 0.1 * height, small, patch.pixel)
    for number, line in enumerate(lines):
        ink += set_line(line, x, y - first + leading * number, height, patch.pixel)
    return (1.3 * ink).clip(0, 1)
