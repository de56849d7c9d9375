"""The shadow on the table."""

import numpy as np

from moodloop.demo.bottle import Bottle
from moodloop.demo.canvas import Canvas, bump, ramp
from moodloop.demo.color import to_light
from moodloop.demo.solid import Solid


def draw_shadow(canvas: Canvas, bottle: Bottle, body: Solid) -> None:
    """Darken the ground around the foot, and leave the frame's edges untouched."""
    reach, depth = 0.47 * canvas.span, 0.75 * canvas.floor
    patch = canvas.patch(reach, -depth, 1.5 * depth)
    x, y = patch.x, patch.y
    foot = body.half_width * float(body.profile[0]) - 0.6 * body.foot_radius
    contact = ramp(np.abs(x), foot + 2.0, foot - 2.5) * bump(body.above_foot(x, y), 0, 0.85)
    near = ramp(np.abs(x - 1), foot + 7, foot - 6) * bump(body.above_foot(x, y), 0.3, 0.26 * depth)
    spread = 0.5 * (foot + body.half_width)
    cast = bump(x, 0.45 * spread, 0.95 * spread) * bump(y, 0.1 * depth, 0.54 * depth)
    cast *= ramp(np.abs(x), reach, 0.7 * reach)
    # Light that has come through the liquid stains the shadow.
    stain = np.sqrt(to_light(bottle.color)) * (0.5 if bottle.translucent else 0.15)
    canvas.darken(patch, (1 - 0.85 * contact) * (1 - (0.3 * near + 0.26 * cast) * (1 - stain)))
