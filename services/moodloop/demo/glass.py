"""Glass, and the liquid in it.

Tracing rays would cost seconds a bottle. These are the cues that tracing would give, drawn from distances
and normals: absorption that grows with the path, dark flags bent into the edges, and walls that echo the liquid.
"""

import cv2
import numpy as np

from moodloop.demo import studio
from moodloop.demo.bottle import Bottle
from moodloop.demo.canvas import Field, bump, look_up, mix, ramp
from moodloop.demo.color import to_light
from moodloop.demo.materials import noise
from moodloop.demo.solid import Surface, corner

_GLASS_ABSORBANCE = np.array([0.075, 0.05, 0.05], np.float32).reshape(3, 1, 1)


def filled_glass(surface: Surface, bottle: Bottle, ground: Field) -> Field:
    patch, solid = surface.patch, surface.solid
    frosted = bottle.material == "frosted"
    floor = bottle.base * solid.height
    cavity = _cavity(surface, bottle.wall, floor)
    inside = patch.coverage(cavity)
    ceiling = solid.height - bottle.wall
    level = mix(floor, ceiling, np.float32(bottle.fill))
    # The meniscus climbs the wall, and relief in the glass ripples whatever is behind it.
    depth = level - patch.y + 0.9 * ramp(cavity, 2.5, -0.5) + 1.2 * surface.normal_y
    swell = (1.3 if solid.turned else 0.8) * np.sqrt(1 - surface.across * surface.across) + 0.15
    wet, beneath = patch.coverage(depth + swell), patch.coverage(depth - swell)

    backlight = studio.transmitted_light(surface)
    near_wall = ramp(cavity, 0.55 * solid.half_width, -0.2 * solid.half_width)
    sunk = ((patch.y - floor) / (level - floor)).clip(0, 1)
    path = 0.52 + 0.5 * near_wall + 0.75 * (1 - backlight) + (0.3 + 1.1 * bottle.fade) * sunk * sunk
    path += 0.45 * patch.line(cavity - 0.5, 1.1) + _inner_echo(surface, cavity, bottle.wall)
    path *= 0.5 * (wet + beneath)
    clear = mix(0.35 + 0.6 * backlight, 0.5 + 0.5 * backlight, wet)
    clear *= 1 - 0.4 * patch.line(depth - swell, 0.5) - 0.22 * patch.line(depth + swell, 0.35)
    clear *= _dip_tube(surface, floor)

    wall_clear, wall_path = _walls(surface, cavity, floor, backlight)
    path = mix(wall_path * ramp(depth, -3, 3), path, inside)
    clear = mix(wall_clear, clear, inside) * (1 - 0.4 * patch.line(cavity, 0.4))
    path += (
        bottle.tint
        * (0.55 + 0.7 * (1 - clear) + bottle.fade * surface.up.clip(0) ** 2)
        * (1 - 0.55 * inside * wet)
    )
    if frosted:
        path, clear = _scatter(path, 1.5 / patch.pixel), _scatter(clear, 1.5 / patch.pixel)
        clear = (0.4 + 0.6 * clear) * (0.52 + 0.48 * studio.diffuse_light(surface))
    clear *= 1 - (0.3 if frosted else 0.62) * patch.line(surface.distance - 0.1, 0.6)

    absorbance = -np.log(to_light(bottle.color).clip(0.004))
    light = np.exp(-absorbance * path - _GLASS_ABSORBANCE) * clear * ground
    if frosted:
        return mix(light, 0.95, 0.035 + 0.3 * studio.gloss_reflection(surface, "rough"))
    return _polish(surface, light)


def crystal(surface: Surface, color: Field) -> Field:
    """Shade a solid piece of glass, with the sprayer's sleeve showing through it."""
    patch, solid = surface.patch, surface.solid
    backlight = studio.transmitted_light(surface)
    x = patch.x / solid.half_width - 0.4 * surface.normal_x
    up = 2 * surface.up - 1 - 0.7 * surface.normal_y
    glints = look_up(noise(7, 5), surface.normal_x + 0.3 * x, surface.normal_y + 0.3 * up)
    clear = (0.2 + 0.75 * backlight) * (1 - 0.5 * ramp(glints, 0.1, 0.5))
    clear *= 1 - 0.6 * patch.line(surface.distance - 0.1, 0.6)
    return _polish(surface, color.clip(0.004) ** (1.6 - clear) * clear)


def _polish(surface: Surface, light: Field) -> Field:
    gloss = 0.85 * studio.gloss_reflection(surface) + 0.14 * studio.face_sheen(surface)
    return mix(light, 1.0, gloss * ramp(surface.distance, 0.3, 1.1))


def _cavity(surface: Surface, wall: float, floor: float) -> Field:
    """Return the distance to the hollow, whose floor sags as blown glass does."""
    patch, solid = surface.patch, surface.solid
    sag = 0.3 * floor * np.square(patch.x / solid.half_width)
    inset = solid.upper_distance(patch.x, patch.y) - wall * (0.7 if solid.turned else 1)
    return corner(inset, patch.y - 0.85 * floor - sag, 0.24 * solid.half_width)


def _inner_echo(surface: Surface, cavity: Field, wall: float) -> Field:
    """Return the extra path where the far side of the hollow shows through the near one."""
    offset = cavity - (1.0 + 0.9 * wall * np.abs(surface.across) + 1.2 * (1 - surface.up))
    return 0.3 * ramp(offset, 0.3, -0.3) - 0.2 * bump(offset, 0.8, 0.7)


def _walls(surface: Surface, cavity: Field, floor: float, backlight: Field) -> tuple[Field, Field]:
    """Return how clear the solid glass is, and how much of the liquid's color it has picked up."""
    patch, solid = surface.patch, surface.solid
    outer = surface.distance.clip(0)
    through = outer / (outer + (-cavity).clip(1e-3))
    base = ramp(patch.y, 1.3 * floor, 0.5 * floor)
    x = patch.x / solid.half_width
    along = 0.75 * np.abs(x) + 0.07 * x + 0.9 * surface.up - 0.85
    phase = float(np.sin(solid.height * 7.3))
    streaks = look_up(noise(8, 6), 1.3 * through - 0.65 + 0.3 * phase + 0.25 * surface.normal_x, along)
    sides = ramp(np.abs(surface.across), 0.25, 0.95)
    dark = ramp(streaks, 0.12, 0.42) * (0.3 + 0.55 * sides) + 0.3 * bump(streaks, -0.3, 0.06)
    clear = (0.62 + 0.38 * backlight) * (1 - dark)
    clear *= 1 - 0.55 * base * bump(solid.above_foot(patch.x, patch.y), 1.2, 0.6)
    echo = 0.75 * bump(through, 0.3, 0.13) * (0.35 + 0.65 * ramp(streaks, 0.3, -0.4)) + 0.25 * dark
    return clear, 0.06 + echo + 0.22 * through * through


def _dip_tube(surface: Surface, floor: float) -> Field:
    patch, solid = surface.patch, surface.solid
    curl = 0.24 * solid.half_width * (1 - surface.up).clip(0) ** 2.5
    offset = patch.x - curl + 1.5 * surface.normal_x
    walls = 0.3 * patch.line(offset - 0.6, 0.35) + 0.18 * patch.line(offset + 0.6, 0.35)
    pump = patch.coverage(np.minimum(2.4 - np.abs(offset), patch.y - solid.top + 11))
    return (1 - walls * patch.coverage(patch.y - floor - 1.5)) * (1 - pump * (0.1 + 0.05 * offset * offset))


def _scatter(values: Field, pixels: float) -> Field:
    side = 2 * round(pixels) + 1
    return np.asarray(cv2.blur(cv2.blur(values, (side, side)), (side, side)))
