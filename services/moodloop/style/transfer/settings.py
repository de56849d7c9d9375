"""What a picture should be made to look like."""

import math
import re
from dataclasses import dataclass

import numpy as np

from moodloop.imaging import Picture, Swatch

LARGEST_SIDE = 4096
# A style image need not be decoded any larger.
STYLE_SIDE = 1024
SCALES = (0.25, 4.0)
_GLANCE = 256
_FAINTEST_PATTERN = 2


@dataclass(frozen=True)
class Style:
    """An inspiration image, and its part in a blend. Weights need not sum to 1."""

    picture: Picture
    weight: float = 1.0


@dataclass(frozen=True)
class Look:
    """Styles and settings. A palette without a style is plain recoloring. Bad values raise `ValueError`."""

    styles: tuple[Style, ...] = ()
    strength: float = 1.0
    """From 0, which is the original, to 1."""
    scale: float = 1.0
    """The size of the pattern on the object, within `SCALES`."""
    keep_colors: bool = False
    """Draw the style's pattern in lighter and darker tones of the object's own colors."""
    texture_only: bool = False
    """Press the style's lines and grain into the surface as a relief, and print nothing on it."""
    palette: tuple[Swatch, ...] = ()
    """Colors that take the place of the style's, or of the object's with either of the two settings above."""

    def __post_init__(self) -> None:
        if not self.styles and not self.palette:
            raise ValueError("the look has no style and no palette. Give at least one of them.")
        if not 0 <= self.strength <= 1:
            raise ValueError(f"strength is {self.strength}. Use 0 to 1.")
        if not SCALES[0] <= self.scale <= SCALES[1]:
            raise ValueError(f"the pattern scale is {self.scale}. Use {SCALES[0]} to {SCALES[1]}.")
        _check_shares("the styles' weights", [style.weight for style in self.styles])
        _check_shares("the palette's shares", [swatch.share for swatch in self.palette])
        for swatch in self.palette:
            if not re.fullmatch("#[0-9a-fA-F]{6}", swatch.color):
                raise ValueError(f"the palette has the color {swatch.color!r}. Write it as #rrggbb.")

    @property
    def has_pattern(self) -> bool:
        """One plain color has none, and whatever the optimizer draws from it is noise."""
        pixels = [style.picture.resized(_GLANCE).rgb.reshape(-1, 3) for style in self.styles if style.weight]
        return bool(pixels) and bool(np.concatenate(pixels).std(axis=0).max() > _FAINTEST_PATTERN)


def _check_shares(name: str, shares: list[float]) -> None:
    if shares and not (min(shares) >= 0 and 0 < sum(shares) < math.inf):
        raise ValueError(f"{name} are {shares}. Use numbers from 0 up, with at least one above 0.")
