"""Many guesses at what a person might want, made from the catalog alone.

A guess wants a small share of the pool. A guess at a kind of thing wants the designs that make the same overall
impression as one design. A guess at a quality wants those nearest to one design, or furthest in one direction, in
one measured aspect or two. Each is linear in a few terms of a design, so a matrix product tries them all.
"""

from collections.abc import Callable

import numpy as np

from moodloop.likeness.pool import Aspects, Floats, Pool, count_designs, take
from moodloop.preference.taste.space import Space, points_of
from moodloop.preference.taste.traits import traits_of

_GUESSES = 3000
_SAMPLE = 2000
_LOOK_AXES, _LEADING_AXES = 64, 32
_FEW_DIMENSIONS = 4
# A design's nearest neighbors are of its kind, but a wider circle runs over into the next kind.
_KIND_SHARE, _QUALITY_SHARE = 0.009, 0.017
_EXTREME_SHARE = 0.5
_PAIR_SHARE = 0.25
_SOFTNESS = 0.17
_SURENESS = 0.95


class Guesses:
    """The more a taste is expected to turn on `look`, the more of the guesses are at kinds."""

    def __init__(self, pool: Pool) -> None:
        space, rng = pool.derived(Space), np.random.default_rng(0)
        points = take(points_of(pool), rng.permutation(pool.sample(_SAMPLE)))
        interests = space.interests[np.array(space.names) != "look"]
        qualities = round(_GUESSES * interests.sum() / space.interests.sum())
        kinds = _impressions(points)[np.arange(_GUESSES - qualities) % count_designs(points)].T
        self._families = [_Family(_impressions, kinds, points, _KIND_SHARE)]
        if qualities:
            self._families.append(_Family(_terms, _draw(points, interests, qualities, rng), points, _QUALITY_SHARE))

    def suited_by(self, points: Aspects) -> Floats:
        """Return the n×G chances that each of n points suits each guess."""
        suits = np.hstack([family.scores(points) for family in self._families])
        np.tanh(suits, out=suits)
        suits += 1
        suits *= _SURENESS / 2
        return suits


class _Family:
    """Guesses over the same terms, scaled so that each scores 0 at the edge of the `share` that it wants."""

    def __init__(self, terms: Callable[[Aspects], Floats], weights: Floats, sample: Aspects, share: float) -> None:
        scores = weights.T @ terms(sample).T
        scores.sort(axis=1)
        inner, edges, outer = scores[:, -1 - (np.array([0.5, 1, 2]) * share * scores.shape[1]).astype(int)].T
        widths = _SOFTNESS * (inner - outer) + 1e-5
        self._terms, self._weights, self._edges = terms, weights / widths, edges / widths

    def scores(self, points: Aspects) -> Floats:
        scores = self._terms(points) @ self._weights
        scores -= self._edges
        return scores


def _impressions(points: Aspects) -> Floats:
    """Return all aspects side by side, at unit length so that a striking design is no nearer to every other."""
    joined = np.hstack(
        [
            traits_of(name).presence ** 0.5 * part[:, : _LOOK_AXES if name == "look" else _LEADING_AXES]
            for name, part in points.items()
        ]
    )
    return joined / (np.linalg.norm(joined, axis=1, keepdims=True) + 1e-6)


def _measured(points: Aspects) -> list[Floats]:
    return [part[:, :_LEADING_AXES] for name, part in points.items() if name != "look"]


def _terms(points: Aspects) -> Floats:
    return np.hstack([np.column_stack([part, -np.square(part).sum(axis=1)]) for part in _measured(points)])


def _draw(points: Aspects, interests: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Return the weight of each of `_terms` in each of `count` guesses at a quality."""
    first, second = rng.choice(len(interests), (2, count), p=interests / interests.sum())
    second = np.where(rng.random(count) < _PAIR_SHARE, second, first)
    wants_extremes = rng.random((count, 1)) < _EXTREME_SHARE
    blocks = []
    for index, part in enumerate(_measured(points)):
        centers = part[np.arange(count) % len(part)]
        directions: Floats
        if part.shape[1] <= _FEW_DIMENSIONS:
            extreme, directions = wants_extremes, rng.normal(size=centers.shape)
        else:
            # In many dimensions, the same few central designs are nearest to everything.
            extreme, directions = np.ones_like(wants_extremes), centers
        directions = directions / (np.linalg.norm(directions, axis=1, keepdims=True) + 1e-6)
        block = np.column_stack([np.where(extreme, directions, 2 * centers), ~extreme])
        blocks.append(block * ((first == index) | (second == index))[:, None])
    return np.concatenate(blocks, axis=1, dtype=np.float32).T
