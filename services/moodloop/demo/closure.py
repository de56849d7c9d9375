"""The neck, its metal collar and the cap."""

from dataclasses import replace

import numpy as np

from moodloop.demo import materials
from moodloop.demo.bottle import Bottle
from moodloop.demo.canvas import Canvas, ramp
from moodloop.demo.color import to_light
from moodloop.demo.glass import crystal
from moodloop.demo.solid import Solid, view

_MATERIALS = {
    "metal": materials.metal,
    "brushed": materials.brushed,
    "lacquer": materials.lacquer,
    "matte": materials.matte,
    "crystal": crystal,
    "wood": materials.wood,
    "stone": materials.stone,
}


def cap_solid(bottle: Bottle) -> Solid:
    half_width, height = bottle.cap_width / 2, bottle.cap_height
    least = min(half_width, height / 2)
    plain = Solid(
        half_width=half_width,
        bottom=bottle.height + bottle.neck_height,
        height=height,
        top_radius=1.5,
        foot_radius=0.8,
    )
    match bottle.cap:
        case "fluted":
            return replace(plain, relief="fluted", pitch=2.8)
        case "dome":
            return replace(plain, top_radius=min(half_width, height - 1))
        case "sphere":
            ball = replace(plain, height=2 * half_width, top_radius=half_width, foot_radius=half_width)
            return replace(ball, bottom=plain.bottom - 0.12 * half_width)
        case "pebble":
            return replace(plain, top_radius=least, foot_radius=least)
        case "block":
            return replace(plain, section="flat", bevel=2.6, top_radius=1.6, foot_radius=1.6)
        case "faceted":
            cut = 0.49 * least
            return replace(plain, section="faceted", top_radius=cut, foot_radius=cut)
        case "flared":
            return replace(plain, profile=0.66 + 0.34 * np.linspace(0, 1, 65) ** 1.6)
    return plain


def draw_neck(canvas: Canvas, bottle: Bottle) -> None:
    """Draw the collar. The body goes over its lower end, which seats it on a shoulder of any curve."""
    half_width = min(bottle.neck_width, 0.82 * bottle.cap_width) / 2
    top = bottle.height + bottle.neck_height
    collar = view(
        Solid(half_width=half_width, bottom=bottle.height - 6, height=bottle.neck_height + 9), canvas
    )
    trim = to_light(bottle.trim_color)
    under_cap = 1 - 0.6 * ramp(collar.patch.y, top - 2.2, top + 0.3)
    groove = 1 - 0.6 * collar.patch.line(collar.patch.y - bottle.height - 0.55 * bottle.neck_height, 0.3)
    canvas.paint(collar.patch, materials.metal(collar, trim) * under_cap * groove, collar.coverage)


def draw_cap(canvas: Canvas, bottle: Bottle, solid: Solid) -> None:
    half_width = min(bottle.neck_width, 0.82 * bottle.cap_width) / 2
    trim = to_light(bottle.trim_color)
    ring = view(
        Solid(half_width=half_width + 1, bottom=bottle.height - 0.7, height=2.4, top_radius=1), canvas
    )
    canvas.paint(ring.patch, materials.metal(ring, trim), ring.coverage)

    cap = view(solid, canvas)
    light = _MATERIALS[bottle.cap_material](cap, to_light(bottle.cap_color))
    canvas.paint(cap.patch, light * (1 - 0.3 * ramp(cap.distance, 0.7, 0)), cap.coverage)
