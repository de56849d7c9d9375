"""Many guesses at what a person might want, made from the catalog alone.

A guess wants a small share of the pool: the designs nearest to one design, or furthest in one direction,
in one aspect or two. Each is linear in a design's coordinates and squared lengths, so one matrix product
tries every guess on every design.
"""

import numpy as np

from moodloop.likeness.pool import Aspects, Floats, Pool, take
from moodloop.preference.taste.space import Space, points_of

_GUESSES = 3000
_SAMPLE = 1000
_LEADING_AXES = 32
_FEW_DIMENSIONS = 4
_WANTED_SHARE = 0.017
_EXTREME_SHARE = 0.5
_PAIR_SHARE = 0.25
_SOFTNESS = 0.17
_SURENESS = 0.95


class Guesses:
    def __init__(self, pool: Pool) -> None:
        points = take(points_of(pool), pool.sample(_SAMPLE))
        self._weights = _draw(points, pool.derived(Space).interests, np.random.default_rng(0))
        scores = self._weights.T @ _terms(points).T
        scores.sort(axis=1)
        places = (np.array([0.5, 1, 2]) * _WANTED_SHARE * scores.shape[1]).astype(int)
        inner, edges, outer = scores[:, -1 - places].T
        # Shifted and scaled so that a score is 0 at the edge of what its guess wants.
        self._weights[-1] = -edges
        self._weights /= _SOFTNESS * (inner - outer) + 1e-5

    def suited_by(self, points: Aspects) -> Floats:
        """Return the n×G chances that each of n points suits each guess."""
        suits = _terms(points) @ self._weights
        np.tanh(suits, out=suits)
        suits += 1
        suits *= _SURENESS / 2
        return suits


def _terms(points: Aspects) -> Floats:
    parts = [coordinates[:, :_LEADING_AXES] for coordinates in points.values()]
    terms = [np.column_stack([part, -np.square(part).sum(axis=1)]) for part in parts]
    return np.concatenate([*terms, np.ones_like(terms[0][:, :1])], axis=1)


def _draw(points: Aspects, interests: Floats, rng: np.random.Generator) -> Floats:
    """Return the weight of each of `_terms` in each guess."""
    first, second = rng.choice(len(interests), (2, _GUESSES), p=interests / interests.sum())
    second = np.where(rng.random(_GUESSES) < _PAIR_SHARE, second, first)
    wants_extremes = rng.random((_GUESSES, 1)) < _EXTREME_SHARE
    blocks = []
    for index, part in enumerate(points.values()):
        centers = part[np.arange(_GUESSES) % len(part), :_LEADING_AXES]
        directions: Floats
        if part.shape[1] <= _FEW_DIMENSIONS:
            extreme, directions = wants_extremes, rng.normal(size=centers.shape)
        else:
            # In many dimensions, the same few central designs are nearest to everything.
            extreme, directions = np.ones_like(wants_extremes), centers
        directions = directions / (np.linalg.norm(directions, axis=1, keepdims=True) + 1e-6)
        block = np.column_stack([np.where(extreme, directions, 2 * centers), ~extreme])
        blocks.append(block * ((first == index) | (second == index))[:, None])
    return np.concatenate([*blocks, np.zeros((_GUESSES, 1))], axis=1, dtype=np.float32).T
