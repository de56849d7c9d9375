"""The default method: the likeliest designs, shared among the likes, and a few that explore."""

import numpy as np

from moodloop.preference.taste.distances import squared_distances
from moodloop.preference.taste.methods import reasons
from moodloop.preference.taste.methods.draft import Draft
from moodloop.preference.taste.methods.exploration import explore
from moodloop.preference.taste.pool import Floats, Rows, take
from moodloop.preference.taste.space import Space

_SHORTLIST = 600
_CROWDING = 0.98
_FAMILIAR = 0.25
_PROMISING = 0.1


def balanced(draft: Draft, count: int) -> None:
    """Explore until the first like. From then on, explore with one pick in nine and at least two."""
    if not len(draft.evidence.likes):
        for row in explore(draft, draft.free, count):
            draft.add(row, reasons.DIFFERENT if len(draft.evidence) else reasons.OPENING)
        return

    explorers = min(max(2, count // 9), count - 1)
    shortlist = draft.taste.shortlist(draft.rng.permutation(np.flatnonzero(draft.free)), max(_SHORTLIST, count))
    chances = draft.taste.pool_chances(shortlist)
    # When little is promising, the likes were slips or their kind is used up, and exploring pays more.
    promising = max(int(np.count_nonzero(chances > _PROMISING)), (count + 2) // 3)
    explorers = max(explorers, count - promising)
    _add_favorites(draft, shortlist, chances, count - explorers)

    unfamiliar = draft.free.copy()
    ranked = shortlist[np.argsort(-chances)][: np.count_nonzero(chances > _FAMILIAR)]
    # In a small catalog, enough must be left to fill the round.
    unfamiliar[ranked[draft.free[ranked]][: np.count_nonzero(draft.free) - explorers]] = False
    for row in explore(draft, unfamiliar, explorers) if explorers else ():
        draft.add(row, reasons.DIFFERENT)


def _add_favorites(draft: Draft, rows: Rows, chances: Floats, count: int) -> None:
    space, importance, likes = draft.pool.derived(Space), draft.taste.importance(), draft.evidence.likes
    best = np.argsort(-chances, kind="stable")[: 8 * count]
    rows, worth = rows[best], chances[best]
    points, liked = take(space.points, rows), space.place(take(draft.evidence.aspects, likes))
    nearest_like = np.sum([squared_distances(points[name], liked[name]) for name in points], axis=0).argmin(axis=1)
    resemblances = reasons.resemblances(draft.pool, points, liked, importance)
    for _ in range(count):
        index = int(worth.argmax())
        # Otherwise one like can take the whole round, and the others are never followed up.
        worth[nearest_like == nearest_like[index]] *= _CROWDING
        worth[index] = -np.inf
        if resemblance := resemblances[index]:
            draft.add(rows[index], reasons.resembles(resemblance[0]), int(likes[resemblance[1]]))
        else:
            draft.add(rows[index], reasons.LIKELY)
