"""The photographer's lights, tabulated by the direction that a surface faces."""

from functools import cache

import cv2
import numpy as np

from moodloop.demo.canvas import Field, bump, look_up, mix, ramp
from moodloop.demo.solid import Surface

_SIDE = 256
_BLUR = {"polished": 0.7, "satin": 7.0, "rough": 22.0}


@cache
def _normals() -> tuple[Field, Field, Field]:
    x, y = np.meshgrid(*[np.linspace(-1, 1, _SIDE, dtype=np.float32)] * 2)
    length = np.hypot(x, y).clip(1)
    x, y = x / length, y / length
    return x, y, np.sqrt((1 - x * x - y * y).clip(0))


def _mirrored() -> tuple[Field, Field]:
    """Return the bearing from the camera and the elevation, in degrees, that each normal reflects."""
    x, y, z = _normals()
    return np.degrees(np.arctan2(2 * z * x, 2 * z * z - 1)), np.degrees(np.arcsin((2 * z * y).clip(-1, 1)))


def _between(angle: Field, low: float, high: float, soft: float = 1.5) -> Field:
    return ramp(angle, low - soft, low + soft) * ramp(angle, high + soft, high - soft)


def _lamps() -> Field:
    bearing, elevation = _mirrored()
    tall = _between(elevation, -30, 58, 3) * (0.72 + elevation / 110)
    softbox = _between(bearing, -90, -50, 0.8) * (0.1 + 0.9 * ramp(bearing, -44, -96))
    strip = _between(bearing, 92, 105, 0.8) * 0.8
    overhead = ramp(elevation, 66, 72) * 0.5
    return (softbox + strip) * tall + overhead


def _room() -> Field:
    """The paper sweep behind and below, and white cards near the camera with black gaps between them."""
    bearing, elevation = _mirrored()
    sweep = ramp(np.abs(bearing), 138, 165) * 0.55
    left_card = _between(bearing, -100, 12, 3) * (0.22 + 0.7 * ramp(bearing, 22, -45))
    right_card = ramp(bearing, 38, 84) * ramp(bearing, 112, 104) * 0.55
    walls = 0.025 + sweep + (left_card + right_card) * (0.85 + elevation / 200)
    table = ramp(elevation, -26, -44)
    return walls * (1 - table) + table * (0.3 + 0.35 * ramp(elevation, -40, -80)) + 0.3 * ramp(elevation, 45, 70)


def _blurred(table: Field, finish: str) -> Field:
    return np.asarray(cv2.GaussianBlur(table, (0, 0), _BLUR[finish]))


@cache
def _metal(finish: str) -> Field:
    return _blurred(_room() + 0.9 * _lamps(), finish)


@cache
def _gloss(finish: str) -> Field:
    fresnel = 0.045 + 0.955 * (1 - _normals()[2]) ** 5
    return _blurred((fresnel * _room() * 0.5 + fresnel.clip(0, 0.06) * 20 * _lamps()).clip(0, 1), finish)


@cache
def _diffuse() -> Field:
    x, y, z = _normals()
    key = ((-0.6 * x + 0.42 * y + 0.68 * z + 0.15) / 1.15).clip(0) ** 1.4
    return 0.2 + 0.82 * key + 0.12 * z + 0.2 * bump(x, 1, 0.2) + 0.16 * (-y).clip(0)


@cache
def _backlight() -> Field:
    """What a solid lens shows: the bright sweep straight on, and black flags where it bends hard."""
    x, y, _ = _normals()
    bend = np.hypot(x, 0.8 * y)
    flags = 0.62 * _between(bend, 0.66, 0.8, 0.035) + 0.7 * ramp(bend, 0.88, 0.97)
    flags = flags * (0.55 + 0.45 * np.abs(x) / bend.clip(1e-3) + 0.15 * x)
    return (1 - 0.4 * bend * bend + 0.12 * x + 0.3 * bump(x, 0.5, 0.07)) * (1 - flags.clip(0, 0.92))


def _seen(table: Field, surface: Surface) -> Field:
    # The camera is close, so one normal mirrors higher parts of the room higher up the solid.
    return look_up(table, surface.normal_x, surface.normal_y + 0.16 * (surface.up - 0.5))


def metal_reflection(surface: Surface, finish: str = "polished") -> Field:
    if surface.solid.section == "round":
        return _seen(_metal(finish), surface)
    # A flat mirror is lit with a graded card, or it would show one dull tone.
    slant = surface.patch.x / surface.solid.half_width - 0.8 * (surface.up - 0.5)
    return look_up(_metal(finish), surface.normal_x + 0.13 * slant - 0.06, surface.normal_y + 0.1 * surface.up)


def gloss_reflection(surface: Surface, finish: str = "polished") -> Field:
    """Return the light that glass or varnish mirrors: faint head on and strong at the rim."""
    return _seen(_gloss(finish), surface)


def diffuse_light(surface: Surface) -> Field:
    return _seen(_diffuse(), surface) * (0.84 + 0.22 * surface.up - 0.11 / surface.solid.half_width * surface.patch.x)


def transmitted_light(surface: Surface) -> Field:
    return _seen(_backlight(), surface)


def face_sheen(surface: Surface) -> Field:
    """Return the edge of a softbox lying across a flat face, from 0 to 1."""
    if surface.solid.turned:
        return np.zeros((1, 1), np.float32)
    slant = surface.patch.x / surface.solid.half_width - 0.7 * (surface.up - 0.5)
    flat = ramp(np.abs(surface.normal_x) + np.abs(surface.normal_y), 0.42, 0.25)
    return ramp(slant, -0.12, -0.15) * (0.25 + 0.75 * ramp(slant, -0.2, -1.3)) * surface.up.clip(0) * flat


def glaze(light: Field, reflection: Field) -> Field:
    """Lay a reflection over a color as a retoucher would, so that a faint one does not gray it."""
    return np.square(mix(np.sqrt(light.clip(0, 1)), 1.0, reflection.clip(0, 1)))
