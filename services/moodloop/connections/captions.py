"""Says what two designs share."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from moodloop.likeness.palettes import color_distances, to_labs
from moodloop.likeness.pool import Floats
from moodloop.runtime.color_names import NAMES

# Within these shares of the distance between two designs taken at random, people see the likeness.
_ALIKE = {"color": 0.55, "shape": 0.55, "look": 0.8, "texture": 0.4}
_NOUNS = {"color": "colors", "shape": "outline", "look": "look", "texture": "texture"}
_WORDS = "black white gray cream beige tan brown gold yellow orange red burgundy pink purple navy blue teal green olive"
# Shades that a person would call by a plainer word.
_SHADES = {"charcoal": "black", "silver": "gray", "taupe": "brown", "lavender": "purple", "azure": "blue"}
_SHADES |= {"turquoise": "teal", "mint": "green", "lime": "green", "fuchsia": "pink"}
_SAID = {word: word for word in _WORDS.split()} | _SHADES
_LABS = to_labs([f"#{NAMES[name]}" for name in _SAID])
_LEAST_SHARE = 0.2
_MOST_NOUNS = 2


def shared_aspects(distances: Mapping[str, float]) -> list[str]:
    """Return those in which two designs are alike, closest first."""
    return [name for name in _closest_first(distances) if distances[name] <= _ALIKE[name]]


def caption(distances: Mapping[str, float], palettes: Floats, step: Floats | None = None) -> str:
    """Take two designs' distances by aspect, their `palette` aspects, and on a color path their two Lab colors."""
    colors = _shared_colors(palettes) if step is None else _color_step(step)
    nouns = [_NOUNS[name] for name in shared_aspects(distances) if not (colors and name == "color")]
    parts = [colors, f"alike in {' and '.join(nouns[:_MOST_NOUNS])}" if nouns else ""]
    return ("; ".join(filter(None, parts)) or f"closest in {_NOUNS[_closest_first(distances)[0]]}").capitalize()


def _closest_first(distances: Mapping[str, float]) -> list[str]:
    return sorted(_ALIKE, key=lambda name: distances[name] / _ALIKE[name])


def _shared_colors(palettes: Floats) -> str:
    first, second = _shares_by_word(palettes)
    common = {word: share for word, share in (first & second).most_common(2) if share >= _LEAST_SHARE}
    return f"both {'are' if sum(common.values()) > 0.6 else 'have'} {' and '.join(common)}" if common else ""


def _color_step(labs: Floats) -> str:
    first, second = (min(words) for words in _shares_by_word(np.column_stack([labs, np.ones(2)])))
    return f"two shades of {first}" if first == second else f"{first} turns to {second}"


def _shares_by_word(palettes: Floats) -> Iterator[Counter[str]]:
    words = list(_SAID.values())
    for distances, shares in zip(*color_distances(palettes, _LABS), strict=True):
        found: Counter[str] = Counter()
        for nearest, share in zip(distances.argmin(axis=1), shares, strict=True):
            found[words[nearest]] += share
        yield found
