"""A bottle as a studio photograph."""

import cv2
import numpy as np
from numpy.typing import NDArray

from moodloop.demo.body import body_solid, draw_body
from moodloop.demo.bottle import Bottle
from moodloop.demo.canvas import Canvas
from moodloop.demo.closure import cap_solid, draw_cap, draw_neck
from moodloop.demo.color import to_light
from moodloop.demo.label import draw_label
from moodloop.demo.shadow import draw_shadow

GROUND = "#f6f5f2"
SMALLEST, LARGEST = 96, 2048

# Edges are smoothed analytically, but reflections in tight curves need more pixels than a small picture has.
_SMALLEST_DRAWN = 400
_OVERSAMPLING = 1.5


def render(bottle: Bottle, size: int = 512) -> NDArray[np.uint8]:
    """Return a (size, size, 3) RGB picture of the bottle, filling most of a plain near-white frame."""
    if not SMALLEST <= size <= LARGEST:
        raise ValueError(f"size is {size}. Use {SMALLEST} to {LARGEST} pixels.")
    drawn = min(max(round(size * _OVERSAMPLING), _SMALLEST_DRAWN), LARGEST)
    picture = _draw(bottle, drawn + drawn % 2)
    return np.asarray(cv2.resize(picture, (size, size), interpolation=cv2.INTER_AREA), np.uint8)


def _draw(bottle: Bottle, size: int) -> NDArray[np.uint8]:
    body, cap = body_solid(bottle), cap_solid(bottle)
    span = max(cap.top / 0.82, max(bottle.width, bottle.cap_width) / 0.68)
    canvas = Canvas(size, span, floor=0.1 * span, ground=to_light(GROUND))
    draw_shadow(canvas, bottle, body)
    draw_neck(canvas, bottle)
    draw_body(canvas, bottle, body)
    draw_label(canvas, bottle, body)
    draw_cap(canvas, bottle, cap)
    return canvas.to_rgb()
