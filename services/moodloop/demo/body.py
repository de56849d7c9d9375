"""The body of the bottle."""

from moodloop.demo import materials
from moodloop.demo.bottle import Bottle
from moodloop.demo.canvas import Canvas, ramp
from moodloop.demo.color import to_light
from moodloop.demo.glass import filled_glass
from moodloop.demo.silhouettes import half_widths
from moodloop.demo.solid import Solid, view

_OPAQUE = {"lacquer": materials.lacquer, "matte": materials.matte, "metal": materials.metal}


def body_solid(bottle: Bottle) -> Solid:
    profile = half_widths(bottle.silhouette)
    half_width = bottle.width / 2
    shoulder, foot = half_width * float(profile[-1]), half_width * float(profile[0])
    roundness = 1.0 if bottle.silhouette == "arch" else bottle.shoulder_roundness
    return Solid(
        half_width=half_width,
        bottom=0.0,
        height=bottle.height,
        profile=profile,
        top_radius=max(1.2, roundness * min(shoulder, 0.6 * bottle.height)),
        foot_radius=1.5 + bottle.foot_roundness * 0.5 * min(foot, 0.4 * bottle.height),
        slope=0.0 if bottle.silhouette == "arch" else bottle.shoulder_slope,
        seat=bottle.neck_width / 2,
        bow=(0.06 if bottle.section in ("round", "faceted") else 0.012) * foot,
        section=bottle.section,
        bevel=(0.8 if bottle.section == "cushion" else 0.19) * min(half_width, bottle.height / 2),
        relief=bottle.relief,
        pitch=3.2 + 0.035 * bottle.width,
    )


def draw_body(canvas: Canvas, bottle: Bottle, solid: Solid) -> None:
    surface = view(solid, canvas)
    if bottle.translucent:
        light = filled_glass(surface, bottle, canvas.ground)
    else:
        color = to_light(bottle.color).clip(0.002) ** (1 + 0.7 * bottle.fade * ramp(surface.up, 0.2, 1.1))
        # A broad flat mirror shows nothing but the room, so flat metal is brushed.
        flat_metal = bottle.material == "metal" and bottle.section in ("flat", "beveled")
        light = (materials.brushed if flat_metal else _OPAQUE[bottle.material])(surface, color)
        above_foot = solid.above_foot(surface.patch.x, surface.patch.y)
        light *= (0.55 + 0.45 * ramp(above_foot, -0.5, 2.5)) * (1 - 0.4 * surface.rim)
    canvas.paint(surface.patch, light, surface.coverage)
