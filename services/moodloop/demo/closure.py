"""The neck, its metal collar and the cap."""

from dataclasses import replace

import numpy as np

from moodloop.demo import materials
from moodloop.demo.bottle import Bottle
from moodloop.demo.canvas import Canvas, Field, ramp
from moodloop.demo.color import to_light
from moodloop.demo.glass import crystal
from moodloop.demo.silhouettes import half_widths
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
            return replace(ball, bottom=plain.bottom - 0.2 * half_width)
        case "pebble":
            return replace(plain, top_radius=least, foot_radius=least)
        case "block":
            if bottle.cap_material == "crystal":
                return replace(plain, section="beveled", bevel=0.45 * least, top_radius=3, foot_radius=3)
            return replace(plain, section="flat", bevel=2.6, top_radius=1.6, foot_radius=1.6)
        case "faceted":
            cut = 0.49 * least
            return replace(plain, section="faceted", top_radius=cut, foot_radius=cut)
        case "flared":
            return replace(plain, profile=0.66 + 0.34 * np.linspace(0, 1, 65) ** 1.6)
    return plain


def _collar_half_width(bottle: Bottle) -> float:
    seat = 0.56 if bottle.cap in ("sphere", "flared", "faceted", "pebble") else 0.82
    shoulder = bottle.width * float(half_widths(bottle.silhouette)[-1])
    return min(bottle.neck_width, seat * bottle.cap_width, 0.8 * shoulder) / 2


def draw_neck(canvas: Canvas, bottle: Bottle) -> None:
    """Draw the collar. The body goes over its lower end, which seats it on a shoulder of any curve."""
    hidden = 0.25 * bottle.height
    solid = Solid(
        half_width=_collar_half_width(bottle),
        bottom=bottle.height - hidden,
        height=hidden + bottle.neck_height + 3,
    )
    collar = view(solid, canvas)
    above_body = collar.patch.y - bottle.height
    under_cap = 1 - 0.6 * ramp(above_body, bottle.neck_height - 2.2, bottle.neck_height + 0.3)
    groove = 1 - 0.6 * collar.patch.line(above_body - 0.55 * bottle.neck_height, 0.3)
    light = materials.metal(collar, to_light(bottle.trim_color))
    canvas.paint(collar.patch, light * under_cap * groove, collar.coverage)


def draw_cap(canvas: Canvas, bottle: Bottle, solid: Solid) -> None:
    trim = to_light(bottle.trim_color)
    _draw_ring(canvas, trim, _collar_half_width(bottle) + 0.9, bottle.height - 0.7, 2.4)
    cap = view(solid, canvas)
    light = _MATERIALS[bottle.cap_material](cap, to_light(bottle.cap_color))
    canvas.paint(cap.patch, light * (1 - 0.4 * cap.rim), cap.coverage)
    if bottle.cap in ("cylinder", "fluted", "dome", "flared") and bottle.cap_material != "metal":
        _draw_ring(canvas, trim, solid.half_width * float(solid.profile[0]) + 0.15, solid.bottom - 0.2, 2.4)
    elif bottle.cap == "sphere":
        _draw_ring(canvas, trim, _collar_half_width(bottle) + 0.8, bottle.height + bottle.neck_height - 1.2, 1.8)


def _draw_ring(canvas: Canvas, color: Field, half_width: float, bottom: float, height: float) -> None:
    ring = view(Solid(half_width=half_width, bottom=bottom, height=height, top_radius=0.7), canvas)
    canvas.paint(ring.patch, materials.metal(ring, color), ring.coverage)
