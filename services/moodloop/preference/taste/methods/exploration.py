"""Exploring as greedy maximum coverage: show what suits the most guesses that nothing shown has tested."""

import numpy as np

from moodloop.preference.taste.methods.draft import Draft
from moodloop.preference.taste.methods.guesses import Guesses
from moodloop.preference.taste.pool import Flags, Floats, take
from moodloop.preference.taste.space import Space, points_of

_REMEMBERED = 144
# No guess matches a real taste exactly, so a near miss must not rule out a whole kind.
_TRUST = 0.7
_CHOICES_PER_PICK = 80
_FEWEST_CHOICES, _MOST_CHOICES = 200, 1400
# Leaving part of a small catalog out of each draw is what makes its rounds differ with the seed.
_LARGEST_SHARE = 0.35
_STRIKING_UNTIL = 54


def explore(draft: Draft, allowed: Flags, count: int) -> list[int]:
    """Return `count` distinct rows, or as many as are `allowed` (N)."""
    rows = np.flatnonzero(allowed)
    count = min(count, len(rows))
    choices = min(max(_CHOICES_PER_PICK * count, _FEWEST_CHOICES), _MOST_CHOICES, _LARGEST_SHARE * len(rows))
    rows = draft.rng.choice(rows, max(int(choices), count), replace=False)
    suits = draft.pool.derived(Guesses).suited_by(take(points_of(draft.pool), rows))
    doubts = _log_untested(draft)
    # A striking design suits many guesses at once, which is best at first. Later it is the share of its
    # guesses still untested that counts, or ordinary kinds would never come up.
    handicaps = (suits.sum(axis=1) + 5) ** min(np.count_nonzero(draft.evidence.rounds) / _STRIKING_UNTIL, 1)
    chosen: list[int] = []
    for _ in range(count):
        gains = suits @ np.exp(np.maximum(doubts - doubts.max(), -30)) / handicaps
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        doubts += np.log(1 - suits[chosen[-1]])
    return draft.rng.permutation(rows[chosen]).tolist()


def _log_untested(draft: Draft) -> Floats:
    """Return, for each guess (G), the log of the chance that no design shown lately suits it."""
    space, guesses = draft.pool.derived(Space), draft.pool.derived(Guesses)
    shown = [take(points_of(draft.pool), draft.rows)]
    if len(draft.evidence):
        shown.append(space.place(take(draft.evidence.aspects, np.flatnonzero(draft.evidence.rounds)[-_REMEMBERED:])))
    return np.sum([np.log(1 - _TRUST * guesses.suited_by(points)).sum(axis=0) for points in shown], axis=0)
