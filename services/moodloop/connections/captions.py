"""Says what two designs share."""

from collections.abc import Mapping

import numpy as np

from moodloop.likeness.palettes import color_distances, to_labs
from moodloop.likeness.pool import Floats
from moodloop.runtime.color_names import NAMES

# Within these shares of the distance between two designs taken at random, people see the likeness.
_ALIKE = {"color": 0.55, "shape": 0.55, "look": 0.8, "texture": 0.4}
_NOUNS = {"color": "colors", "shape": "outline", "look": "overall look", "texture": "texture"}
_WORDS = "black white gray charcoal silver cream beige tan taupe brown gold yellow orange red burgundy pink purple"
_WORDS += " lavender navy blue turquoise teal green olive mint lime"
_COLOR_WORDS = _WORDS.split()
_LABS = to_labs([f"#{NAMES[word]}" for word in _COLOR_WORDS])
_LEAST_SHARE = 0.2


def shared_aspects(distances: Mapping[str, float]) -> list[str]:
    """Return those in which two designs are alike, closest first."""
    return [name for name in _closest_first(distances) if distances[name] <= _ALIKE[name]]


def caption(distances: Mapping[str, float], palettes: Floats) -> str:
    """Take two designs' distances by aspect, and their two `palette` aspects."""
    colors = _shared_colors(palettes)
    nouns = [_NOUNS[name] for name in shared_aspects(distances) if not (colors and name == "color")]
    parts = [f"both {'are' if sum(colors.values()) > 0.6 else 'have'} {_listed(list(colors))}"] if colors else []
    parts += [f"alike in {_listed(nouns)}"] if nouns else []
    return "; ".join(parts or [f"closest in {_NOUNS[_closest_first(distances)[0]]}"]).capitalize()


def _closest_first(distances: Mapping[str, float]) -> list[str]:
    return sorted(_ALIKE, key=lambda name: distances[name] / _ALIKE[name])


def _shared_colors(palettes: Floats) -> dict[str, float]:
    distances, shares = color_distances(palettes, _LABS)
    by_word = [
        np.bincount(near.argmin(axis=1), share, len(_LABS)) for near, share in zip(distances, shares, strict=True)
    ]
    common = np.min(by_word, axis=0)
    return {_COLOR_WORDS[place]: common[place] for place in np.argsort(-common)[:2] if common[place] >= _LEAST_SHARE}


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
