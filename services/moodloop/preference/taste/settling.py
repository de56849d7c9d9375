"""When more rounds will add little."""

import numpy as np

from moodloop.likeness.pool import Flags, Pool, Rows
from moodloop.preference.taste.evidence import Evidence
from moodloop.preference.taste.models.base import Taste

_FEWEST_ROUNDS, _FEWEST_LIKES = 4, 3
_LOOK_BACK = 2
_SHORTLIST = 400
_USED_UP = 0.25
_FEWEST_FAVORITES = 20
_UNCHANGED = 0.7


def is_settled(taste: Taste, pool: Pool, evidence: Evidence, available: Flags) -> bool:
    """Say whether what the taste favors is used up, or its last two rounds hardly changed it. It may cost a fit."""
    rows: Rows = np.flatnonzero(available)
    if not len(rows):
        return True
    answered = evidence.rounds > 0
    rounds = np.unique(evidence.rounds[answered])
    if len(rounds) < _FEWEST_ROUNDS or np.count_nonzero(answered[evidence.favored]) < _FEWEST_LIKES:
        return False
    if taste.pool_chances(taste.shortlist(rows, _SHORTLIST)).max() < _USED_UP:
        return True
    earlier = evidence.subset(np.flatnonzero(evidence.rounds < rounds[-_LOOK_BACK]))
    # Ranks over shown designs too: chances fall as the best are used up, although the taste is the same.
    rows = taste.shortlist(np.arange(len(pool)), _SHORTLIST)
    count = int(np.clip(len(evidence.favored), _FEWEST_FAVORITES, _SHORTLIST // 2))
    now, before = (
        np.argsort(-opinion.pool_chances(rows))[:count]
        for opinion in (taste, taste.fit(pool, earlier, np.random.default_rng(0)))
    )
    return len(np.intersect1d(now, before)) >= _UNCHANGED * len(now)
