"""The parameters of a perfume bottle."""

import re
from dataclasses import dataclass

from moodloop.demo.color import color_family
from moodloop.demo.silhouettes import SILHOUETTES, half_widths

RANGES: dict[str, tuple[float, float]] = {
    "width": (28.0, 100.0),
    "height": (40.0, 135.0),
    "shoulder_roundness": (0.0, 1.0),
    "shoulder_slope": (0.0, 0.7),
    "foot_roundness": (0.0, 1.0),
    "wall": (2.0, 6.0),
    "base": (0.06, 0.26),
    "fill": (0.5, 1.0),
    "tint": (0.0, 1.0),
    "fade": (0.0, 1.0),
    "neck_width": (12.0, 24.0),
    "neck_height": (3.0, 14.0),
    "cap_width": (16.0, 50.0),
    "cap_height": (10.0, 45.0),
    "label_size": (0.0, 1.0),
}
CHOICES: dict[str, tuple[str, ...]] = {
    "silhouette": tuple(SILHOUETTES),
    "section": ("round", "cushion", "flat", "beveled", "faceted"),
    "relief": ("smooth", "fluted", "ribbed", "twisted", "quilted"),
    "material": ("glass", "frosted", "lacquer", "matte", "metal"),
    "cap": ("cylinder", "fluted", "dome", "sphere", "pebble", "block", "faceted", "flared"),
    "cap_material": ("metal", "brushed", "lacquer", "matte", "crystal", "wood", "stone"),
    "label": ("none", "print", "paper", "plate", "medallion", "band"),
}
COLORS = ("color", "cap_color", "trim_color", "label_color")

_RETAIL_SIZES_ML = (15, 30, 50, 75, 100, 125, 150, 200)
_DEPTH_OVER_WIDTH = {"round": 0.78, "faceted": 0.7, "cushion": 0.42, "flat": 0.45, "beveled": 0.45}


@dataclass(frozen=True, kw_only=True)
class Bottle:
    """One bottle. Any mix of values from `RANGES`, `CHOICES` and `COLORS` (as "#rrggbb") can be rendered.

    Widths, heights and `wall` are in millimeters.
    """

    title: str = "Ambre Velune"

    silhouette: str = "square"
    section: str = "beveled"
    """The body as seen from above."""
    relief: str = "smooth"
    width: float = 64.0
    height: float = 76.0
    shoulder_roundness: float = 0.1
    shoulder_slope: float = 0.0
    foot_roundness: float = 0.1

    material: str = "glass"
    color: str = "#e39a32"
    """The liquid in glass, and the body itself in other materials."""
    wall: float = 4.0
    base: float = 0.16
    """The share of the body's height that is solid glass."""
    fill: float = 0.92
    tint: float = 0.0
    """How much of the liquid's color the glass has too."""
    fade: float = 0.0
    """How much the color deepens toward the shoulders."""

    neck_width: float = 17.0
    neck_height: float = 7.0
    trim_color: str = "#e8c27c"
    """The metal of the collar and of any foil on the label."""

    cap: str = "cylinder"
    cap_material: str = "lacquer"
    cap_color: str = "#141416"
    cap_width: float = 27.0
    cap_height: float = 25.0

    label: str = "paper"
    label_color: str = "#f7f3ea"
    label_size: float = 0.5

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= (value := getattr(self, name)) <= high:
                raise ValueError(f"{name} is {value}. Use a number from {low:g} to {high:g}.")
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise ValueError(f"{name} is {value!r}. Use one of: {', '.join(choices)}.")
        for name in COLORS:
            if not re.fullmatch("#[0-9a-fA-F]{6}", value := getattr(self, name)):
                raise ValueError(f"{name} is {value!r}. Write a color as '#rrggbb'.")

    @property
    def translucent(self) -> bool:
        return self.material in ("glass", "frosted")

    @property
    def volume_ml(self) -> int:
        """The retail size nearest to what the body holds."""
        widths = half_widths(self.silhouette) * self.width - 2 * self.wall
        area = float((widths.clip(0) ** 2).mean()) * _DEPTH_OVER_WIDTH[self.section]
        held = area * self.height * (1 - self.base) / 1000
        return min(_RETAIL_SIZES_ML, key=lambda size: abs(size - held))

    def attributes(self) -> dict[str, str | float]:
        """Return what a catalog would list about this bottle."""
        return {
            "silhouette": self.silhouette,
            "material": self.material,
            "color": color_family(self.color),
            "surface": "faceted" if self.section == "faceted" else self.relief,
            "cap": self.cap,
            "cap_material": self.cap_material,
            "label": self.label,
            "volume_ml": float(self.volume_ml),
            "height_mm": float(round(self.height + self.neck_height + self.cap_height)),
        }
