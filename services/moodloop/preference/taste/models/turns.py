"""Noticing a turn: a round from which the person no longer likes what their earlier answers promised."""

from dataclasses import dataclass

import numpy as np

from moodloop.likeness.pool import Flags, Rows, take
from moodloop.preference.taste.evidence import Answer, Evidence
from moodloop.preference.taste.models.committee import Committee
from moodloop.preference.taste.space import Space

_SMALLEST_ROUND = 4
_GOOD_ROUND, _COLLAPSE = 0.3, 0.3
_FORMER_ANSWERS = 70
_WITNESSES = 36
_SURE = 0.4
_LEAST_PROMISED = 7.0
_BROKEN = 0.25


@dataclass(frozen=True, eq=False)
class Turn:
    round: int
    former: Committee
    loyalty: float
    """The share of the former taste's promised likes that have come true since."""


def latest_turn(space: Space, evidence: Evidence, rng: np.random.Generator) -> Turn | None:
    """Test the last collapse in the share of likes against the taste from before it."""
    single = evidence.kinds != Answer.COMPARED
    start = _last_collapse(evidence.rounds[single], evidence.liked[single])
    if start is None:
        return None
    former = Committee.fit(space, evidence, np.flatnonzero(evidence.rounds < start), _FORMER_ANSWERS, rng)
    since = np.flatnonzero(single & (evidence.rounds >= start))
    since = np.union1d(since[:_WITNESSES], since[-_WITNESSES:])
    promised = former.chances(space.place(take(evidence.aspects, since)), np.arange(len(since)))
    # A lock or an adventurous round also brings few likes, but the former taste promised few there.
    sure = promised > _SURE
    expected = promised[sure].sum()
    loyalty = (np.count_nonzero(evidence.liked[since][sure]) + 0.5) / (expected + 1)
    return Turn(start, former, float(loyalty)) if expected > _LEAST_PROMISED and loyalty < _BROKEN else None


def _last_collapse(rounds: Rows, liked: Flags) -> int | None:
    numbers, places, sizes = np.unique(rounds, return_inverse=True, return_counts=True)
    full = (sizes >= _SMALLEST_ROUND) & (numbers > 0)
    shares = (np.bincount(places, liked) / sizes)[full]
    collapses = numbers[full][1:][(shares[:-1] >= _GOOD_ROUND) & (shares[1:] <= _COLLAPSE * shares[:-1])]
    return int(collapses[-1]) if len(collapses) else None
