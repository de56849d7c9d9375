"""Exploring as greedy maximum coverage: show what suits the most guesses that nothing shown has tested."""

import numpy as np

from moodloop.likeness.pool import Floats, Rows, take
from moodloop.preference.taste.methods.draft import Draft
from moodloop.preference.taste.methods.guesses import Guesses
from moodloop.preference.taste.space import Space, points_of

_REMEMBERED = 144
# No guess matches a real taste exactly, so a near miss must not rule out a whole kind.
_TRUST = 0.7
_CHOICES_PER_PICK = 80
_FEWEST_CHOICES, _MOST_CHOICES = 200, 1400
_MOST_CHOICES_BESIDE_A_FIT = 320
# Leaving part of a small catalog out of each draw is what makes its rounds differ with the seed.
_LARGEST_SHARE = 0.35
_STRIKING_UNTIL = 72
_FAMILIAR = 0.25


def explore(draft: Draft, count: int) -> list[int]:
    """Return `count` distinct rows, or as many as are free."""
    rows = np.flatnonzero(draft.free)
    count = min(count, len(rows))
    choices = min(max(_CHOICES_PER_PICK * count, _FEWEST_CHOICES), _MOST_CHOICES, _LARGEST_SHARE * len(rows))
    if leaning := len(draft.evidence.favored) > 0:
        choices = min(choices, _MOST_CHOICES_BESIDE_A_FIT)
    rows = draft.rng.choice(rows, max(int(choices), count), replace=False)
    suits = draft.pool.derived(Guesses).suited_by(take(points_of(draft.pool), rows))
    # After a change of mind, what earlier rounds ruled out is open again.
    tested = np.flatnonzero(draft.evidence.rounds > draft.taste.since())
    doubts = _log_untested(draft, tested[-_REMEMBERED:])
    # A striking design suits many guesses at once, which is best at first. Later it is the share of its
    # guesses still untested that counts, or ordinary kinds would never come up.
    handicaps = (suits.sum(axis=1) + 5) ** min(len(tested) / _STRIKING_UNTIL, 1)
    if leaning:
        # Of two designs that test as much, the one with some hope of a like is the better use of a place.
        # One with much hope is more of the same, and comes last.
        hopes = draft.taste.pool_chances(rows)
        handicaps /= np.where(hopes > _FAMILIAR, 1e-6, np.maximum(hopes, 1e-4))
    chosen: list[int] = []
    for _ in range(count):
        gains = suits @ np.exp(np.maximum(doubts - doubts.max(), -30)) / handicaps
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        doubts += np.log(1 - suits[chosen[-1]])
    return draft.rng.permutation(rows[chosen]).tolist()


def _log_untested(draft: Draft, tested: Rows) -> Floats:
    """Return, for each guess (G), the log of the chance that no design shown lately suits it."""
    space, guesses = draft.pool.derived(Space), draft.pool.derived(Guesses)
    shown = [take(points_of(draft.pool), draft.rows)]
    if len(tested):
        shown.append(space.place(take(draft.evidence.aspects, tested)))
    return np.sum([np.log(1 - _TRUST * guesses.suited_by(points)).sum(axis=0) for points in shown], axis=0)
