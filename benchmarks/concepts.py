"""Simulated designers. What they want comes from pixels or published labels, never from the aspects."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.special import expit

CATEGORIES = ("Furniture", "Glass", "Textiles-Woven", "Codices", "Silver")
_SIDE = 128
_TAN = (170, 140, 110)


@dataclass(frozen=True)
class Designer:
    """One run's person. Both arrays have a flag for each file, and only wanted designs count."""

    wants: np.ndarray
    likes: np.ndarray

    @classmethod
    def draw(cls, chances, rng, careless=False):
        wants = rng.random(len(chances)) < chances
        slips = rng.random(len(chances)) < np.where(wants, 0.2, 0.02)
        return cls(wants, wants ^ slips if careless else wants)


def concepts_for(folder: Path, files: list[Path]) -> dict[str, np.ndarray]:
    """Return each concept's chance that each file is wanted: by the folder's labels, or else by rules."""
    return category_concepts(folder, files) or rule_concepts(files)


def category_concepts(folder: Path, files: list[Path]) -> dict[str, np.ndarray]:
    table = folder / "metadata.csv"
    if not table.exists():
        return {}
    with table.open(newline="", encoding="utf-8-sig") as lines:
        by_file = {row.get("file"): row.get("classification") for row in csv.DictReader(lines)}
    labels = np.array([by_file.get(file.relative_to(folder).as_posix()) or "" for file in files])
    return {category: 0.9 * (labels == category) for category in CATEGORIES if category in labels}


def rule_concepts(files: list[Path], width: float = 1) -> dict[str, np.ndarray]:
    """Return concepts for photos on white. `width` widens the wanted share, for small catalogs."""
    red, green, blue, yellow, fat, tan, dark = (rank(scores) for scores in np.array([*map(_scores, files)]).T)
    places = {
        "red": red,
        "blue": blue,
        "fat": fat,
        "thin": 1 - fat,
        "red-and-tall": rank(-np.maximum(red, 1 - fat)),
        "green-or-yellow": rank(-np.minimum(green, yellow)),
        "tan": tan,
        "dark-and-ordinary": rank(-np.maximum(dark, 2 * np.abs(fat - 0.5))),
    }
    return {name: chance_at(place / width) for name, place in places.items()}


def rank(scores: np.ndarray) -> np.ndarray:
    """Return 0 for the highest score and 1 for the lowest."""
    return np.argsort(np.argsort(-scores, kind="stable")) / max(len(scores) - 1, 1)


def chance_at(place: np.ndarray) -> np.ndarray:
    return np.select([place < 0.005, place <= 0.045], [1, expit((0.025 - place) / 0.005)], 0)


def _scores(file: Path) -> list[float]:
    with Image.open(file) as image:
        image.thumbnail((_SIDE, _SIDE))
        pixels = np.asarray(image.convert("RGB"), np.float32)
    red, green, blue = pixels.transpose(2, 0, 1)
    inside = np.minimum(np.minimum(red, green), blue) < 240
    if not inside.any():
        inside = ~inside
    rows, columns = np.nonzero(inside)
    color = pixels[inside].mean(axis=0)
    return [
        (red - np.maximum(green, blue)).mean(),
        (green - np.maximum(red, blue)).mean(),
        (blue - np.maximum(red, green)).mean(),
        (np.minimum(red, green) - blue).mean(),
        (np.ptp(columns) + 1) / (np.ptp(rows) + 1),
        -np.linalg.norm(color - _TAN),
        -color.mean(),
    ]
