"""How well designs fit what words ask for, from 0 to 1. Briefs and searches both go by this."""

import numpy as np
from scipy.special import expit

from moodloop.likeness.palettes import share_near
from moodloop.likeness.pool import Floats, Pool


def free_of(palettes: Floats, colors: Floats) -> Floats:
    """For N `palette` aspects: how well each avoids these K × 3 Lab colors."""
    return (1 - share_near(palettes, colors).clip(0, 1)) ** 4


def proportion_fit(pool: Pool, proportions: Floats, wish: str) -> Floats:
    """For N `proportions` aspects: how "tall", "wide", "not tall" or "not wide" each is, beside the pool's."""
    usual = pool.derived(_sorted_proportions)
    width = np.searchsorted(usual, proportions[:, 0]) / max(len(usual), 1)
    return {"tall": 1 - width, "wide": width, "not tall": 3 * width, "not wide": 3 - 3 * width}[wish].clip(0.01, 1)


def meaning_fit(cosines: Floats, usual: Floats, *, avoided: bool) -> Floats:
    """A text's cosines with designs have no common scale, so they are judged against the catalog's `usual` ones."""
    scores = (cosines - usual.mean()) / (usual.std() + 1e-6)
    # Steep, or a brief's colors would outvote it, and "red high-top" would take any red thing.
    return np.clip((2 - scores) / 1.5, 0.01, 1) if avoided else expit(4 * (scores - 2))


def _sorted_proportions(pool: Pool) -> Floats:
    return np.sort(pool.aspects["proportions"][:, 0])
