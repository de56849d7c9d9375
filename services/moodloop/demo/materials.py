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
    return _tinted(studio.metal_reflection(surface) + 0.3 * studio.face_sheen(surface), color)


def brushed(surface: Surface, color: Field) -> Field:
    grain = look_up(noise(3, 200), surface.across, np.sin(surface.patch.y / 22))
    return _tinted((0.07 + 0.85 * studio.metal_reflection(surface, "satin")) * (1 + 0.05 * grain), color)


def _tinted(reflection: Field, color: Field) -> Field:
    # Dim reflections have bounced more than once and so are richer, while the lamps burn out to white.
    richer = color * color / color.max().clip(1e-3)
    return mix(richer, color, (1.4 * reflection).clip(0, 1)) * reflection + 0.5 * (reflection - 0.85).clip(0)


def lacquer(surface: Surface, color: Field) -> Field:
    gloss = 0.8 * studio.gloss_reflection(surface) + 0.12 * studio.face_sheen(surface)
    return color * (studio.diffuse_light(surface) * (1 - gloss)) + gloss


def matte(surface: Surface, color: Field) -> Field:
    sheen = 0.13 * studio.gloss_reflection(surface, "rough")
    return color * (studio.diffuse_light(surface) * (1 - sheen)) + sheen


def wood(surface: Surface, color: Field) -> Field:
    around, up = np.arcsin(surface.across) / 1.6, 2 * surface.up - 1
    drift = look_up(noise(4, 3), around, up)
    grain = look_up(noise(46, 4), 0.85 * around + 0.13 * drift, up) + 0.5 * drift
    sheen = 0.13 * studio.gloss_reflection(surface, "satin")
    return color ** (1 - 0.17 * grain) * studio.diffuse_light(surface) + sheen


def stone(surface: Surface, color: Field) -> Field:
    x, up = surface.patch.x / surface.solid.half_width, 2 * surface.up - 1
    cloud = look_up(noise(5, 5), x, up) + 0.3 * look_up(noise(15, 15), x, up)
    veins = bump(np.sin(2.6 * x + 3 * up + 1.6 * cloud), 0, 0.16) * ramp(cloud, -0.9, 0.7)
    return lacquer(surface, mix(color * (0.93 + 0.08 * cloud), 0.3 + 0.05 * color, 0.65 * veins))
