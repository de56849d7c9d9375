"""The plain words by which a person would call a design's colors."""

import numpy as np

from moodloop.likeness.palettes import color_distances, to_labs
from moodloop.likeness.pool import Floats
from moodloop.runtime.color_names import parse_color

_SHADES = {
    "beige": "beige,cream,sand",
    "brown": "brown,chocolate,tan,taupe",
    "gold": "gold,mustard,dark gold,bronze",
    "yellow": "yellow,lemon,light yellow",
    "orange": "orange,amber,apricot,coral,salmon,terracotta",
    "red": "red,crimson,scarlet,burgundy",
    "pink": "pink,rose,blush,fuchsia",
    "purple": "purple,violet,plum,lilac,lavender",
    "blue": "blue,navy,azure,sky blue,baby blue,slate",
    "teal": "teal,turquoise,aqua",
    "green": "green,forest green,emerald,mint,sage,olive,lime",
}
WORDS = ("black", "gray", "white", *_SHADES)
_NAMED = {name: WORDS.index(word) for word, names in _SHADES.items() for name in names.split(",")}
_LABS = to_labs([parse_color(name) for name in _NAMED])
_TINTED = 7
_DOUBT = 1.5
_LIGHTNESSES = (35, 72)


def word_shares(palettes: Floats) -> Floats:
    """For N `palette` aspects: how much of each goes by each of `WORDS`.

    People disagree about a color that is barely tinted, so it goes by none.
    """
    distances, shares = color_distances(palettes, _LABS)
    swatches = palettes.reshape(*shares.shape, 4)
    tint = np.hypot(swatches[..., 1], swatches[..., 2]) - _TINTED
    hues = np.array(list(_NAMED.values()))[distances.argmin(axis=2)]
    words = np.where(tint < 0, np.digitize(swatches[..., 0], _LIGHTNESSES), hues)
    return np.einsum("ns,nsw->nw", shares * (np.abs(tint) >= _DOUBT), np.eye(len(WORDS))[words])
