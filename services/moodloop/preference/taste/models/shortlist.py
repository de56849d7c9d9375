"""A quick ranking of a whole pool, so that only a few designs need their chances worked out."""

from collections.abc import Mapping

import numpy as np

from moodloop.likeness.pool import Floats, Pool, Rows, take
from moodloop.preference.taste.evidence import FACETS, Evidence
from moodloop.preference.taste.space import Space, points_of
from moodloop.preference.taste.traits import traits_of
from moodloop.vectors import squared_distances

_MOST_LIKES = 32
_NEGLIGIBLE = 0.02


def nearest_to_likes(pool: Pool, evidence: Evidence, importance: Mapping[str, float], rows: Rows, count: int) -> Rows:
    """Return the `count` of `rows` that are nearest to a like, or to a liked shape in a liked color, in order."""

    def from_nearest(likes: Rows, facet: str | None) -> Floats:
        likes = likes[np.linspace(0, len(likes) - 1, min(len(likes), _MOST_LIKES)).astype(int)]
        liked = pool.derived(Space).place(take(evidence.aspects, likes))
        squares = np.zeros((len(likes), len(pool)), np.float32)
        for name, share in importance.items():
            if share > _NEGLIGIBLE and facet in (None, traits_of(name).facet):
                squares += share / traits_of(name).reach ** 2 * squared_distances(liked[name], points_of(pool)[name])
        return squares.min(axis=0)[rows]

    favored = evidence.favored
    kinds = evidence.kinds[favored]
    whole = favored[~np.isin(kinds, list(FACETS))]
    parts = [from_nearest(favored[kinds == kind], facet) for kind, facet in FACETS.items() if kind in kinds]
    rankings = [np.sum(parts, axis=0)] if parts else []
    if len(whole):
        rankings.append(from_nearest(whole, None))
    # The two kinds of distance have different scales, so they take turns.
    merged = np.column_stack([ranking.argsort()[:count] for ranking in rankings]).ravel()
    return rows[merged[np.sort(np.unique(merged, return_index=True)[1])][:count]]
