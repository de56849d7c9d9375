"""A picture in linear light, addressed in millimeters from the middle of the bottle's foot."""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]
"""float32 values over pixels: (h, w), or (3, h, w) for color, or whatever broadcasts to those."""


def ramp(values: Field, start: float, end: float) -> Field:
    """Return a smooth step from 0 at `start` to 1 at `end`, which may be the smaller."""
    t = ((values - start) * (1 / (end - start))).clip(0, 1)
    return t * t * (3 - 2 * t)


def bump(values: Field, center: float, spread: float) -> Field:
    """Return a bell that is 1 at `center` and 0 from twice `spread` away."""
    t = (1 - np.square((values - center) * (0.5 / spread))).clip(0, 1)
    return t * t * t


def mix(first: Field | float, second: Field | float, share: Field) -> Field:
    return first + (second - first) * share


def look_up(table: Field, across: Field, down: Field) -> Field:
    """Interpolate in a table whose two axes run from -1 to 1."""
    height, width = table.shape
    columns, rows = np.broadcast_arrays((across + 1) * ((width - 1) / 2), (down + 1) * ((height - 1) / 2))
    columns, rows = np.ascontiguousarray(columns, np.float32), np.ascontiguousarray(rows, np.float32)
    return np.asarray(cv2.remap(table, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))


@dataclass(frozen=True)
class Patch:
    """A box of pixels, so that a part costs only its own area."""

    rows: slice
    columns: slice
    x: Field
    """(1, w), growing to the right."""
    y: Field
    """(h, 1), growing upward."""
    pixel: float

    def coverage(self, distance: Field) -> Field:
        """Return how much of each pixel is inside an edge, given the distance to it (positive inside)."""
        return (distance * (0.85 / self.pixel) + 0.5).clip(0, 1)

    def line(self, distance: Field, width: float) -> Field:
        """Return the coverage of a stroke along `distance == 0`, which fades rather than breaks when thin."""
        drawn = max(width, 1.3 * self.pixel)
        return (1 - np.abs(distance) * (1 / drawn)).clip(0, 1) * (width / drawn)


class Canvas:
    """Light is the square of the stored value: near enough to sRGB, and far cheaper to convert."""

    def __init__(self, size: int, span: float, floor: float, ground: Field) -> None:
        """Make `size` pixels show `span` millimeters, with y = 0 at `floor` millimeters above the bottom."""
        self.span = span
        self.floor = floor
        self.pixel = span / size
        self.ground = ground
        self._size = size
        self._light = np.empty((3, size, size), np.float32)
        self._light[:] = ground

    def patch(self, half_width: float, bottom: float, top: float) -> Patch:
        size, pixel = self._size, self.pixel
        horizon = size - self.floor / pixel
        left = max(math.floor(size / 2 - half_width / pixel) - 2, 0)
        first = max(math.floor(horizon - top / pixel) - 2, 0)
        last = min(math.ceil(horizon - bottom / pixel) + 2, size)
        x = (np.arange(left, size - left, dtype=np.float32) + 0.5 - size / 2) * pixel
        y = (horizon - 0.5 - np.arange(first, last, dtype=np.float32)) * pixel
        return Patch(slice(first, last), slice(left, size - left), x[None, :], y[:, None], pixel)

    def paint(self, patch: Patch, light: Field, coverage: Field) -> None:
        under = self._light[:, patch.rows, patch.columns]
        under += (np.minimum(light, 1) - under) * coverage

    def light_under(self, patch: Patch, coverage: Field) -> float:
        """Return the mean luminance of what painting with this coverage would hide."""
        red, green, blue = self._light[:, patch.rows, patch.columns]
        return float(((0.25 * red + 0.65 * green + 0.1 * blue) * coverage).sum() / (coverage.sum() + 1e-6))

    def darken(self, patch: Patch, kept: Field) -> None:
        self._light[:, patch.rows, patch.columns] *= kept

    def to_rgb(self) -> NDArray[np.uint8]:
        planes = [cv2.convertScaleAbs(np.sqrt(np.abs(plane)), alpha=255) for plane in self._light]
        return np.asarray(cv2.merge(planes), np.uint8)
