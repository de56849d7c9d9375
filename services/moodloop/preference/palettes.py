"""Compares designs' palettes with colors that a person asks for."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from moodloop.imaging import to_lab
from moodloop.vectors import squared_distances

Floats = NDArray[Any]

_NOTICEABLE_SHARE = 0.08
_SAME_COLOR = 9


def to_labs(colors: Sequence[str]) -> Floats:
    return to_lab(np.frombuffer(bytes.fromhex("".join(color[1:] for color in colors)), np.uint8).reshape(-1, 3))


def to_hex(lab: Floats) -> str:
    rgb = cv2.cvtColor(np.asarray(lab, np.float32).reshape(1, 1, 3), cv2.COLOR_Lab2RGB)
    return "#" + np.round(255 * rgb.clip(0, 1)).astype(np.uint8).tobytes().hex()


def main_colors(palette: Floats) -> Floats:
    """Return the Lab colors, K × 3, that stand out in one design's `palette` aspect."""
    swatches = palette.reshape(-1, 4)
    return swatches[swatches[:, 3] >= _NOTICEABLE_SHARE, :3]


def palette_distance(palettes: Floats, colors: Floats) -> Floats:
    """For N `palette` aspects: how far each is from using only these K × 3 colors, and up to three of them.

    The unit is about that of ΔE2000.
    """
    distances, shares = _distances(palettes, colors)
    strays = (shares * distances.min(axis=2)).sum(axis=1)
    nearest = np.where(shares[:, :, None] >= _NOTICEABLE_SHARE, distances, np.inf).min(axis=1)
    return 0.6 * strays + 0.4 * np.sort(nearest, axis=1)[:, :3].mean(axis=1).clip(max=100)


def share_near(palettes: Floats, colors: Floats) -> Floats:
    """For N `palette` aspects: how much of each is close to any of the colors."""
    distances, shares = _distances(palettes, colors)
    return (shares * np.exp(-((distances.min(axis=2) / 18) ** 4))).sum(axis=1)


def pooled(palettes: Floats, count: int) -> list[tuple[str, float]]:
    """Return the colors that N `palette` aspects have most of, with shares that sum to 1."""
    swatches = palettes.reshape(-1, 4)
    colors, shares = swatches[:, :3], swatches[:, 3].copy()
    alike = squared_distances(_even(colors), _even(colors)) < _SAME_COLOR**2
    found: list[tuple[str, float]] = []
    while len(found) < count and (support := alike @ shares).max() > 0.03 * len(palettes):
        members = alike[support.argmax()] * shares
        found.append((to_hex(members @ colors / members.sum()), float(members.sum())))
        shares -= members
    return [(color, share / sum(share for _, share in found)) for color, share in found]


def _distances(palettes: Floats, colors: Floats) -> tuple[Floats, Floats]:
    swatches = palettes.reshape(len(palettes), palettes.shape[1] // 4, 4)
    squares = squared_distances(_even(swatches[..., :3]).reshape(-1, 3), _even(colors))
    return np.sqrt(squares).reshape(*swatches.shape[:2], len(colors)), swatches[..., 3]


def _even(lab: Floats) -> Floats:
    """Shrink differences between vivid colors, as the eye does, and discount shading."""
    chroma = 0.045 * np.hypot(lab[..., 1:2], lab[..., 2:3]) + 1e-6
    return np.concatenate([0.7 * lab[..., :1], lab[..., 1:] * np.log1p(chroma) / chroma], axis=-1)
