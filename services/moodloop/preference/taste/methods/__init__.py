"""Proposal methods: each fills a round, from any taste model."""

from collections.abc import Callable, Mapping

import numpy as np

from moodloop.preference.taste.evidence import Evidence
from moodloop.preference.taste.methods import default, paper
from moodloop.preference.taste.methods.draft import Draft, Pick
from moodloop.preference.taste.models.base import Taste
from moodloop.preference.taste.pool import Flags, Pool

METHODS: Mapping[str, Callable[[Draft, int], None]] = {
    "default": default.balanced,
    "rand": paper.rand,
    "exploit": paper.exploit,
    "thompson": paper.thompson,
    "nn": paper.nearest_neighbors,
    "everything": paper.everything,
}


def propose(
    method_name: str,
    taste: Taste,
    pool: Pool,
    evidence: Evidence,
    available: Flags,
    count: int,
    rng: np.random.Generator,
) -> list[Pick]:
    """Return `count` distinct rows among those `available` (bool[N]), or all of them if there are fewer."""
    if method_name not in METHODS:
        raise ValueError(f"there is no proposal method {method_name!r}. Choose one of: {', '.join(METHODS)}")
    if len(available) != len(pool):
        raise ValueError(f"the pool has {len(pool)} designs, but `available` has {len(available)}")
    count = min(count, int(np.count_nonzero(available)))
    if count <= 0:
        return []
    draft = Draft(taste, pool, evidence, np.array(available, bool), rng)
    METHODS[method_name](draft, count)
    return draft.picks()
