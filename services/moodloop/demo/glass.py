"""Glass, and the liquid in it.

Tracing rays would be too slow for a thousand bottles. These are the cues that tracing would give, drawn from
distances and normals: absorption that grows with the path, dark flags bent into the edges, and walls that
echo the liquid.
"""

import cv2
import numpy as np

from moodloop.demo import studio
from moodloop.demo.bottle import Bottle
from moodloop.demo.canvas import Field, bump, look_up, mix, ramp
from moodloop.demo.color import to_light
from moodloop.demo.materials import grain, noise
from moodloop.demo.solid import Surface, corner


def filled_glass(surface: Surface, bottle: Bottle, ground: Field) -> Field:
    patch = surface.patch
    floor = bottle.base * surface.solid.height
    cavity = _cavity(surface, bottle.wall, floor)
    inside = patch.coverage(cavity)
    backlight = studio.transmitted_light(surface)
    level = floor + bottle.fill * (surface.solid.height - bottle.wall - floor)

    liquid_clear, liquid_path = _liquid(surface, bottle, cavity, floor, level, backlight)
    wall_clear, wall_path = _walls(surface, cavity, floor, backlight)
    submerged = ramp(patch.y, level + 2, level - 3)
    clear = mix(wall_clear, liquid_clear, inside) * (1 - 0.35 * patch.line(cavity, 0.35))
    path = mix(wall_path * (0.12 + 0.88 * submerged), liquid_path, inside)
    dye = 0.5 + 0.9 * (1 - clear) + bottle.fade * surface.up.clip(0) ** 2
    path += bottle.tint * dye * (1 - 0.6 * inside * submerged)
    if bottle.material == "frosted":
        return _frost(surface, bottle, clear, path)
    return _polish(surface, _absorb(to_light(bottle.color), path) * clear * ground)


def _absorb(color: Field, path: Field) -> Field:
    return np.exp(np.log(color.clip(0.004)) * path)


def _liquid(
    surface: Surface, bottle: Bottle, cavity: Field, floor: float, level: float, backlight: Field
) -> tuple[Field, Field]:
    """Return how clear the hollow is, and the length of the light's path through the liquid."""
    patch, solid = surface.patch, surface.solid
    # The meniscus climbs the wall, and relief in the glass ripples whatever is behind it.
    depth = level - patch.y + 0.9 * ramp(cavity, 2.5, -0.5) + 1.2 * surface.normal_y + 3 * surface.carving**2
    swell = (1.2 if solid.turned else 0.7) * np.sqrt(1 - surface.across * surface.across) + 0.15
    wet, beneath = patch.coverage(depth + swell), patch.coverage(depth - swell)

    near_wall = ramp(cavity, 0.6 * solid.half_width, -0.2 * solid.half_width)
    sunk = ((patch.y - floor) / (level - floor)).clip(0, 1)
    # The liquid is a lens, and gathers the key light low down on the far side.
    glow = bump(surface.across, 0.3, 0.6) * bump(sunk, 0.08, 0.42)
    path = 0.62 + 0.45 * near_wall + 0.95 * (1 - backlight) + (0.25 + 1.1 * bottle.fade) * sunk * sunk
    path += 0.5 * patch.line(cavity - 0.5, 1.1) + _inner_echo(surface, cavity, bottle.wall)
    path = (path * (1 - 0.36 * glow) + 0.9 * surface.carving).clip(0.15)
    path = path * (0.4 * wet + 0.6 * beneath) + 0.8 * patch.line(depth - swell, 0.7)

    clear = mix(0.4 + 0.6 * backlight, 0.62 + 0.4 * backlight, wet) * (1 - 0.3 * surface.carving.clip(0))
    clear *= 1 - 0.35 * patch.line(depth - swell, 0.35) - 0.22 * patch.line(depth + swell, 0.3)
    tube = _dip_tube(surface, floor)
    return clear * (1 - 0.7 * tube), path * (1 + 0.8 * tube)


def _frost(surface: Surface, bottle: Bottle, clear: Field, path: Field) -> Field:
    reach = 0.75 / surface.patch.pixel
    clear, path = _scatter(clear, reach), _scatter(path, reach)
    lit = studio.diffuse_light(surface)
    light = _absorb(to_light(bottle.color), 0.8 * path + 0.06 + 0.5 * (1 - lit))
    light *= (0.5 + 0.5 * clear) * (0.66 + 0.34 * lit) * (1 - 0.2 * ramp(surface.distance, 3, 0))
    sheen = 0.34 * studio.gloss_reflection(surface, "rough") + 0.26 * studio.gloss_reflection(surface, "satin")
    return studio.glaze(light, 0.035 + sheen + grain(surface)) * (1 - 0.4 * surface.rim)


def crystal(surface: Surface, color: Field) -> Field:
    """Shade a solid piece of glass."""
    patch, solid = surface.patch, surface.solid
    backlight = studio.transmitted_light(surface)
    if solid.section == "round":
        # A ball turns the room over: the table's edge hangs in its top, and the collar gathers in its foot.
        x, y = surface.normal_x, surface.normal_y
        horizon = y + 0.5 * x * x - 0.12 * x
        flags = ramp(horizon, 0.42, 0.45) * ramp(horizon, 1.0, 0.45) * 1.15
        flags += ramp(y - 0.55 * x * x, -0.66, -0.69) * (0.9 + 0.4 * np.sin(11 * x))
    else:
        # Each facet shows the far side's facets, displaced by its own tilt.
        x = patch.x / solid.half_width - 1.5 * surface.normal_x
        far = 0.55 * np.abs(x) + 0.45 * np.abs(2 * surface.up - 1 - 1.5 * surface.normal_y) + 0.08 * x
        flags = 1.2 * ramp(far, 0.36, 0.375) * ramp(far, 0.6, 0.4)
        flags += 0.5 * ramp(far, 0.2, 0.19) * ramp(far, 0.05, 0.3)
    clear = (0.2 + 0.76 * backlight) * (1 - 0.6 * flags)
    return _polish(surface, _absorb(color, 1.9 - 1.5 * clear) * clear)


def _polish(surface: Surface, light: Field) -> Field:
    gloss = 0.88 * studio.gloss_reflection(surface) + 0.22 * studio.face_sheen(surface)
    gloss += 0.05 * studio.metal_reflection(surface)
    return studio.glaze(light, gloss * ramp(surface.distance, 0.3, 0.9)) * (1 - 0.66 * surface.rim)


def _cavity(surface: Surface, wall: float, floor: float) -> Field:
    """Return the distance to the hollow, whose floor sags as blown glass does."""
    patch, solid = surface.patch, surface.solid
    sag = 0.3 * floor * np.square(patch.x / solid.half_width)
    inset = solid.upper_distance(patch.x, patch.y) - wall * (0.7 if solid.turned else 1)
    return corner(inset, patch.y - 0.85 * floor - sag, 0.24 * solid.half_width)


def _inner_echo(surface: Surface, cavity: Field, wall: float) -> Field:
    """Return the extra path where the far side of the hollow shows through the near one."""
    reach = np.square(surface.patch.x / surface.solid.half_width)
    offset = cavity - (0.8 + 1.1 * wall * reach + 1.6 * (1 - surface.up))
    return 0.42 * ramp(offset, 0.15, -0.15) * ramp(offset, -4, 0.5) - 0.1 * bump(offset, 0.6, 0.6)


def _walls(surface: Surface, cavity: Field, floor: float, backlight: Field) -> tuple[Field, Field]:
    """Return how clear the solid glass is, and how much of the liquid's color it has picked up."""
    patch, solid = surface.patch, surface.solid
    outer = surface.distance.clip(0)
    through = outer / (outer + (-cavity).clip(1e-3))
    x = patch.x / solid.half_width
    along = 0.5 * x * x + 0.09 * x + 0.9 * surface.up - 0.7
    # Tied to the height so that no two molds streak alike.
    phase = float(np.sin(solid.height * 7.3))
    streaks = look_up(noise(13, 5), 1.0 * through - 0.5 + 0.45 * phase + 0.12 * surface.normal_x, along)
    sides = ramp(np.abs(surface.across), 0.2, 0.95)
    dark = ramp(streaks, 0.2, 0.3) * (0.45 + 0.55 * ramp(streaks, 0.8, 0.25)) * (0.2 + 0.72 * sides)
    dark += 0.3 * bump(streaks, -0.25, 0.05) * sides
    clear = (0.62 + 0.4 * backlight) * (1 - dark)
    above_foot = solid.above_foot(patch.x, patch.y)
    clear *= 1 - 0.6 * bump(above_foot, 0.9, 0.5) - 0.3 * bump(above_foot, 0.26 * floor, 0.3) * (1 - sides)
    echo = ramp(through, 0.12, 0.16) * ramp(through, 0.56, 0.2) * (0.3 + 0.7 * ramp(streaks, 0.3, -0.4))
    return clear, 0.05 + 0.8 * echo + 0.5 * dark + 0.2 * through * through


def _dip_tube(surface: Surface, floor: float) -> Field:
    """Return how much light the pump and its tube stop."""
    patch, solid = surface.patch, surface.solid
    curl = 0.24 * solid.half_width * (1 - surface.up).clip(0) ** 2.5
    offset = patch.x - curl + 2 * surface.carving
    walls = 0.3 * patch.line(offset - 0.55, 0.28) + 0.17 * patch.line(offset + 0.55, 0.28)
    below = solid.top - patch.y
    barrel = 1.1 + 1.3 * ramp(below, 11.5, 9.5) - np.abs(offset)
    spring = 0.2 * ramp(np.sin(6 * below + offset), 0, 1) * patch.coverage(barrel - 1.1)
    pump = patch.coverage(np.minimum(barrel, 14 - below)) * (0.08 + 0.36 * ramp(barrel, 0.7, 0) + spring)
    return walls * patch.coverage(np.minimum(patch.y - floor - 1, below - 14)) + pump


def _scatter(values: Field, pixels: float) -> Field:
    side = 2 * round(pixels) + 1
    return np.asarray(cv2.blur(cv2.blur(values, (side, side)), (side, side)))
