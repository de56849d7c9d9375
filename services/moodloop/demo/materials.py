"""Opaque materials. Each returns the light, (3, h, w), that leaves a surface."""

from functools import cache

import cv2
import numpy as np

from moodloop.demo import studio
from moodloop.demo.canvas import Field, bump, look_up, mix, ramp
from moodloop.demo.solid import Surface


@cache
def noise(columns: int, rows: int) -> Field:
    """Return a smooth table of values around 0, with about this many bumps along each axis."""
    coarse = np.random.default_rng([columns, rows]).uniform(-1, 1, (rows, columns)).astype(np.float32)
    return np.asarray(cv2.resize(coarse, (256, 256), interpolation=cv2.INTER_CUBIC))


def metal(surface: Surface, color: Field) -> Field:
    return _tinted(studio.metal_reflection(surface) + 0.15 * studio.face_sheen(surface), color)


def brushed(surface: Surface, color: Field) -> Field:
    scratches = look_up(noise(3, 200), surface.across, np.sin(surface.patch.y / 22))
    return _tinted((0.04 + 0.92 * studio.metal_reflection(surface, "satin")) * (1 + 0.035 * scratches), color)


def _tinted(reflection: Field, color: Field) -> Field:
    # Dim reflections have bounced more than once and so are richer, while the lamps burn out to white.
    richer = color * color / color.max().clip(1e-3)
    light = mix(richer, color, (1.4 * reflection).clip(0, 1)) * (1.18 * reflection).clip(0, 1.1)
    return studio.glaze(light, 0.8 * ramp(reflection, 0.6, 1.6))


def lacquer(surface: Surface, color: Field) -> Field:
    gloss = 0.9 * studio.gloss_reflection(surface) + 0.24 * studio.face_sheen(surface)
    room = studio.metal_reflection(surface).clip(0, 1)
    depth = mix(0.55 + 0.6 * studio.metal_reflection(surface, "satin"), 1.0, 0.8 * color)
    return studio.glaze(_pigment(surface, color) * depth, gloss + 0.09 * room)


def matte(surface: Surface, color: Field) -> Field:
    room = studio.metal_reflection(surface, "rough")
    sheen = 0.3 * studio.gloss_reflection(surface, "rough") + 0.14 * studio.gloss_reflection(surface, "satin")
    return studio.glaze(_pigment(surface, color) * (0.62 + 0.5 * room), sheen + 0.08 * room + grain(surface))


def _pigment(surface: Surface, color: Field) -> Field:
    lit = studio.diffuse_light(surface)
    # Light scatters inside a coating, which keeps pale colors open in the shade and makes it richer there.
    return color * mix(lit, np.sqrt(lit), 0.7 * color)


def grain(surface: Surface) -> Field:
    """Return the faint speckle of a blasted surface, the same at every picture size."""
    return 0.012 * look_up(noise(150, 150), np.sin(surface.patch.x / 24), np.sin(surface.patch.y / 24))


def wood(surface: Surface, color: Field) -> Field:
    x, up = surface.patch.x / surface.solid.half_width, 2 * surface.up - 1
    drift = look_up(noise(4, 3), x, up)
    along = 0.6 * x + 0.25 * surface.normal_x + 0.06 * drift
    figure = look_up(noise(30, 3), along, up) + 0.7 * look_up(noise(110, 12), along, up) + 0.6 * drift
    sheen = 0.26 * studio.gloss_reflection(surface, "satin")
    return studio.glaze(color ** (1 - 0.12 * figure) * studio.diffuse_light(surface), sheen)


def stone(surface: Surface, color: Field) -> Field:
    x, up = surface.patch.x / surface.solid.half_width, 2 * surface.up - 1
    cloud = look_up(noise(5, 5), x, up) + 0.3 * look_up(noise(15, 15), x, up)
    seam = np.sin(2.4 * x + 2.8 * up + 0.9 * cloud)
    veins = (0.6 * bump(seam, 0, 0.1) + 0.4 * bump(seam, 0, 0.5)) * ramp(cloud, -0.9, 0.7)
    return lacquer(surface, mix(color * (0.93 + 0.08 * cloud), 0.3 + 0.05 * color, 0.65 * veins))
