"""A quick ranking of a whole pool, so that only a few designs need their chances worked out."""

from collections.abc import Mapping

import numpy as np

from moodloop.preference.taste.distances import squared_distances
from moodloop.preference.taste.evidence import FACETS, Evidence
from moodloop.preference.taste.pool import Floats, Pool, Rows, take
from moodloop.preference.taste.space import Space, points_of
from moodloop.preference.taste.traits import traits_of

_MOST_LIKES = 32


def remoteness(pool: Pool, evidence: Evidence, importance: Mapping[str, float]) -> Floats:
    """Return how far each design (N) is from the nearest like, or from a liked shape in a liked color."""

    def from_nearest(likes: Rows, facet: str | None) -> Floats:
        likes = likes[np.linspace(0, len(likes) - 1, min(len(likes), _MOST_LIKES)).astype(int)]
        liked = pool.derived(Space).place(take(evidence.aspects, likes))
        squares = np.zeros((len(likes), len(pool)), np.float32)
        for name, share in importance.items():
            if share and facet in (None, traits_of(name).facet):
                squares += share / traits_of(name).reach ** 2 * squared_distances(liked[name], points_of(pool)[name])
        return squares.min(axis=0)

    favored = evidence.favored
    kinds = evidence.kinds[favored]
    whole = favored[~np.isin(kinds, list(FACETS))]
    parts = [from_nearest(favored[kinds == kind], facet) for kind, facet in FACETS.items() if kind in kinds]
    if not parts:
        return from_nearest(whole, None)
    # The two kinds of distance have different scales, so they meet as ranks.
    rankings = [np.sum(parts, axis=0), *([from_nearest(whole, None)] if len(whole) else [])]
    return np.min([ranking.argsort().argsort() for ranking in rankings], axis=0)
