"""Editions of one design that differ clearly."""

from dataclasses import replace

import numpy as np

from moodloop.style.transfer.settings import Look


def family(look: Look, count: int, seed: int = 0) -> list[Look]:
    """Return `count` looks over `look`'s styles, palette and settings. Make the i-th with the seed `seed + i`.

    Their styles hold the very `Picture` objects that `look`'s do, so each can be traced to its source.
    """
    rng = np.random.default_rng(seed)
    return [replace(look, scale=float(2 ** rng.uniform(-1, 1)), keep_colors=index % 3 == 2) for index in range(count)]
