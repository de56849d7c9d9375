"""The side profiles that a body can have."""

from collections.abc import Callable
from functools import cache

import numpy as np

from moodloop.demo.canvas import Field


def _arc(t: Field, low: float, high: float) -> Field:
    """A circle's side between two heights, cut short of the poles to leave a foot and a seat for the neck."""
    return np.sqrt(1 - (low + (high - low) * t) ** 2)


SILHOUETTES: dict[str, Callable[[Field], Field]] = {
    "square": np.ones_like,
    "column": np.ones_like,
    "squat": np.ones_like,
    "arch": np.ones_like,
    "round": lambda t: _arc(t, -0.88, 0.975),
    "oval": lambda t: _arc(t, -0.82, 0.95),
    "teardrop": lambda t: _arc(1 - (1 - t) ** 2, -0.82, 0.3) * (1 - 0.72 * t * t * (2.2 - 1.2 * t)),
    "tapered": lambda t: 1 - 0.5 * t,
    "flask": lambda t: 0.62 + 0.38 * np.sin(t * 1.75),
    "urn": lambda t: _arc(t, -0.6, 0.965) * (0.52 + 0.48 * np.sin(t * 1.7) ** 2),
    "waisted": lambda t: 1 - 0.05 * t - 0.25 * np.sin(np.pi * t) ** 2,
    "diamond": lambda t: 1 - 0.98 * np.hypot(t - 0.56, 0.01) - 0.3 * (t - 0.56).clip(0),
}


@cache
def half_widths(silhouette: str) -> Field:
    """Return the profile at evenly spaced heights from foot to shoulder, scaled so that its widest is 1."""
    profile = SILHOUETTES[silhouette](np.linspace(0, 1, 513))
    return profile / profile.max()
