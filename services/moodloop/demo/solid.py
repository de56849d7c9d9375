"""A symmetric solid seen from the front: where its edge is, and which way its surface faces."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from moodloop.demo.canvas import Canvas, Field, Patch, mix, ramp

# Where each edge of a twelve-sided prism lies across its width, and how far the normal turns there.
_FACETS = ((0.27, 0.5), (0.73, 0.37))


@dataclass(frozen=True, kw_only=True)
class Solid:
    half_width: float
    bottom: float
    height: float
    profile: Field = field(default_factory=lambda: np.ones(2))
    top_radius: float = 0.6
    foot_radius: float = 0.6
    slope: float = 0.0
    """How steeply the top falls away from a flat seat of half-width `seat`."""
    seat: float = 0.0
    bow: float = 0.0
    """How far the foot's front edge dips, since the camera is above it."""
    section: str = "round"
    bevel: float = 4.0
    relief: str = "smooth"
    pitch: float = 5.0

    @property
    def top(self) -> float:
        return self.bottom + self.height

    @property
    def turned(self) -> bool:
        return self.section in ("round", "faceted")

    def side(self, y: Field) -> tuple[Field, Field]:
        """Return the profile's half-width at these heights, and the cosine of its lean."""
        heights = np.linspace(self.bottom, self.top, len(self.profile))
        widths = self.profile * self.half_width
        lean = np.gradient(widths, heights)
        within = y.clip(self.bottom, self.top)
        lean_here = np.interp(y, heights, lean)
        width = np.interp(y, heights, widths) + lean_here * (y - within)
        return width.astype(np.float32), (1 / np.hypot(1, lean_here)).astype(np.float32)

    def dip(self, x: Field) -> Field:
        reach = self.half_width * float(self.profile[0]) * 1.04
        return self.bow * (1 - np.square(x / reach).clip(0, 1) ** (1.2 if self.turned else 4))

    def above_foot(self, x: Field, y: Field) -> Field:
        return y - self.bottom + self.dip(x)

    def upper_distance(self, x: Field, y: Field) -> Field:
        """Return the distance to the sides and top, positive inside."""
        width, cosine = self.side(y)
        drop = self.slope * (np.abs(x) - self.seat).clip(0)
        below_top = (self.top - drop - y) / math.hypot(1, self.slope)
        return corner((width - np.abs(x)) * cosine, below_top, self.top_radius, self.cut_corners)

    def distance(self, x: Field, y: Field) -> Field:
        return corner(self.upper_distance(x, y), self.above_foot(x, y), self.foot_radius, self.cut_corners)

    @property
    def cut_corners(self) -> bool:
        return self.section in ("beveled", "faceted") and self.top_radius < 0.5 * self.half_width


def corner(first: Field, second: Field, radius: float, cut: bool = False) -> Field:
    """Intersect two distance fields, rounding or cutting off the corner between them."""
    if cut:
        return np.minimum(np.minimum(first, second), (first + second - radius) * 0.7071)
    a, b = (radius - first).clip(0), (radius - second).clip(0)
    return np.maximum(np.minimum(first, second), radius) - np.sqrt(a * a + b * b)


@dataclass(frozen=True)
class Surface:
    """A solid over the pixels of a patch."""

    solid: Solid
    patch: Patch
    distance: Field
    across: Field
    """From -1 at the left edge of each row to 1 at its right edge."""
    normal_x: Field
    normal_y: Field
    carving: Field
    """The part of the normal's turn that relief adds, from about -0.5 to 0.5."""

    @property
    def coverage(self) -> Field:
        return self.patch.coverage(self.distance)

    @property
    def rim(self) -> Field:
        """A hairline just inside the edge. Darkening it parts a white solid from the white ground."""
        return ramp(self.distance, max(0.6, 2.2 * self.patch.pixel), 0.1)

    @property
    def up(self) -> Field:
        """(h, 1), from 0 at the foot to 1 at the top."""
        return (self.patch.y - self.solid.bottom) / self.solid.height


def view(solid: Solid, canvas: Canvas) -> Surface:
    patch = canvas.patch(solid.half_width, solid.bottom - solid.bow, solid.top)
    right = patch.x[:, patch.x.shape[1] // 2 :]
    upper = solid.upper_distance(right, patch.y)
    above_foot = solid.above_foot(right, patch.y)
    distance = corner(upper, above_foot, solid.foot_radius, solid.cut_corners)
    radius, rise = _rows(solid, upper, patch)
    sink = (1 - above_foot / solid.foot_radius).clip(0, 1)
    radius = radius - solid.foot_radius * (sink if solid.cut_corners else 1 - np.sqrt(1 - sink * sink))
    across = (right / radius.clip(patch.pixel)).clip(0, 1)

    if solid.section == "round":
        normal_y = (rise - sink).clip(-1, 1)
        normal_x = across * np.sqrt(1 - normal_y * normal_y)
    elif solid.section == "faceted":
        cut = patch.coverage(solid.foot_radius - above_foot)
        crown = 0.3 * ((patch.y - solid.bottom) / solid.height - 0.5)
        normal_y = (0.85 * rise - 0.6 * cut + crown).clip(-1, 1)
        # A sharp edge would sweep past a lamp within one pixel, and glint in dashes.
        arris = max(0.3, 1.6 * patch.pixel)
        steps = sum(turn * ramp((across - edge) * radius, -arris, arris) for edge, turn in _FACETS)
        facing = 0.72 * steps + 0.25 * across
        normal_x = facing * np.sqrt(1 - normal_y * normal_y)
    else:
        normal_x, normal_y = _slab(solid, patch, distance, right)
    width = patch.x.shape[1]
    distance, normal_y = _mirror(distance, width, 1), _mirror(normal_y, width, 1)
    across, normal_x = _mirror(across, width, -1), _mirror(normal_x, width, -1)
    carving: Field = np.zeros((1, 1), np.float32)
    if solid.relief != "smooth" and solid.section != "faceted":
        straight = solid.section in ("flat", "beveled")
        shift_x, shift_y = _relief(solid, patch, patch.x / solid.half_width if straight else across)
        room = (1 - normal_x * normal_x - normal_y * normal_y).clip(0) * ramp(distance, 0.5, 2.5)
        if straight:
            room *= patch.coverage(distance - solid.bevel)
        normal_x, normal_y = normal_x + shift_x * room, normal_y + shift_y * room
        carving = (shift_x + shift_y) * room
    return Surface(solid, patch, distance, across, normal_x, normal_y, carving)


def _relief(solid: Solid, patch: Patch, across: Field) -> tuple[Field | float, Field | float]:
    """Return how a molded pattern turns the normals."""
    around = (np.arcsin(0.97 * across) if solid.turned else across) * (solid.half_width / solid.pitch)
    along = (patch.y + solid.dip(patch.x) * (1 - (patch.y - solid.bottom) / solid.height)) / solid.pitch
    crease = min(2.6 * patch.pixel / solid.pitch, 0.5)

    def reeds(phase: Field) -> Field:
        offset = 2 * (phase - np.rint(phase))
        return offset * ((1 - np.abs(offset)) / (1.6 * crease)).clip(0, 1)

    if solid.relief == "fluted":
        return 0.55 * reeds(around), 0.0
    if solid.relief == "ribbed":
        return 0.0, 0.5 * reeds(along)
    if solid.relief == "twisted":
        rising = reeds(0.62 * around - 0.36 * along)
        return 0.46 * rising, -0.26 * rising
    rising, falling = reeds(0.4 * around - 0.27 * along), reeds(0.4 * around + 0.27 * along)
    rising, falling = rising * np.abs(rising), falling * np.abs(falling)
    return 0.3 * (rising + falling), 0.2 * (falling - rising)


def _mirror(right: Field, width: int, sign: int) -> Field:
    return np.hstack([sign * right[:, ::-1][:, : width // 2], right])


def _rows(solid: Solid, upper: Field, patch: Patch) -> tuple[Field, Field]:
    """Return each row's half-width, and the upward part of the outline's normal there."""
    rows = np.arange(len(upper))
    last = ((upper > 0).sum(axis=1) - 1).clip(0, upper.shape[1] - 2)
    inside, outside = upper[rows, last], upper[rows, last + 1]
    columns = last + (inside / (inside - outside).clip(1e-6)).clip(0, 1)
    radius = (patch.x[0, patch.x.shape[1] // 2] + columns * patch.pixel).astype(np.float32)[:, None]
    step = 0.6 * patch.pixel
    dx = solid.upper_distance(radius - step, patch.y) - solid.upper_distance(radius + step, patch.y)
    dy = solid.upper_distance(radius, patch.y - step) - solid.upper_distance(radius, patch.y + step)
    return radius, dy / np.hypot(dx, dy).clip(1e-6)


def _slab(solid: Solid, patch: Patch, distance: Field, x: Field) -> tuple[Field, Field]:
    """Return the normals of a face that is flat in the middle and turns away near its outline."""
    depth = (1 - distance / solid.bevel).clip(0, 1)
    if solid.section == "beveled":
        tilt = (
            0.62 * ramp(distance - solid.bevel, 1.3 * patch.pixel, -1.3 * patch.pixel)
            + 0.12 * depth
            + 0.22 * ramp(distance, 0.9, 0)
        )
    else:
        tilt = depth * (0.3 + 0.7 * depth) if solid.section == "cushion" else depth * (0.5 + 0.5 * depth)
    scale = 1 / (8 * patch.pixel)
    outward_x = cv2.Sobel(distance, cv2.CV_32F, 1, 0, scale=-scale, borderType=cv2.BORDER_REPLICATE)
    outward_y = cv2.Sobel(distance, cv2.CV_32F, 0, 1, scale=scale, borderType=cv2.BORDER_REPLICATE)
    # No molded face is quite flat, and a flat one would mirror a single even tone.
    crown_x = 0.13 * x / solid.half_width
    crown_y = 0.2 * ((patch.y - solid.bottom) / solid.height - 0.5)
    return mix(crown_x, np.asarray(outward_x, np.float32), tilt), mix(crown_y, np.asarray(outward_y, np.float32), tilt)
