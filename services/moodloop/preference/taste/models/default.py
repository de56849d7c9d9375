"""Gaussian process classifiers over aspects and pairs of aspects, averaged by marginal likelihood."""

from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, softmax

from moodloop.preference.taste.distances import squared_distances
from moodloop.preference.taste.evidence import Evidence
from moodloop.preference.taste.models.base import Arrays
from moodloop.preference.taste.models.gaussian_process import Sites, explain, propagate
from moodloop.preference.taste.pool import Aspects, Floats, Pool, Rows, count_designs, take
from moodloop.preference.taste.space import Space

_MEAN, _VARIANCE, _LENGTH = -5.0, 9.0, 1.0


class AveragedTaste:
    def __init__(self, pool: Pool, evidence: Evidence, arrays: Arrays) -> None:
        self._space = pool.derived(Space)
        self._arrays = dict(arrays)
        if len(evidence):
            self._seen = self._space.place(evidence.aspects)
            kernels = _kernels(self._space, arrays["mixes"], self._seen, self._seen).astype(float)
            self._weights, self._whiteners = explain(kernels, Sites(arrays["precision"], arrays["shift"]))

    @classmethod
    def fit(cls, pool: Pool, evidence: Evidence, rng: np.random.Generator) -> Self:
        if not len(evidence):
            return cls(pool, evidence, {})
        space = pool.derived(Space)
        singles = np.eye(len(space.names))
        mixes = np.array([*singles, *((a + b) / 2 for a, b in combinations(singles, 2))])
        seen = space.place(evidence.aspects)
        kernels = _kernels(space, mixes, seen, seen).astype(float)
        sites, scores = propagate(kernels, 2.0 * evidence.liked - 1, _MEAN, 6)
        best = np.argsort(-scores)[:6]
        arrays = {"precision": sites.precision[best], "shift": sites.shift[best]}
        return cls(pool, evidence, arrays | {"mixes": mixes[best], "shares": softmax(scores[best])})

    @classmethod
    def restore(cls, pool: Pool, evidence: Evidence, arrays: Arrays) -> Self:
        return cls(pool, evidence, arrays)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return self._arrays

    def chances(self, aspects: Aspects) -> Floats:
        return self._chances(self._space.place(aspects))

    def pool_chances(self, rows: Rows) -> Floats:
        return self._chances(take(self._space.points, rows))

    def importance(self) -> dict[str, float]:
        if not self._arrays:
            return dict.fromkeys(self._space.names, 1 / len(self._space.names))
        return dict(zip(self._space.names, self._arrays["shares"] @ self._arrays["mixes"], strict=True))

    def _chances(self, points: Aspects) -> Floats:
        if not self._arrays:
            return np.full(count_designs(points), ndtr(_MEAN / np.sqrt(1 + _VARIANCE)))
        kernels = _kernels(self._space, self._arrays["mixes"], self._seen, points)
        means = _MEAN + (self._weights.astype(np.float32)[:, None] @ kernels)[:, 0]
        variances = _VARIANCE - np.square(self._whiteners.astype(np.float32) @ kernels).sum(axis=1)
        return np.clip(self._arrays["shares"] @ ndtr(means / np.sqrt(1 + np.maximum(variances, 0))), 0, 1)


def _kernels(space: Space, mixes: Floats, first: Aspects, second: Aspects) -> Floats:
    squares = np.stack([squared_distances(first[name], second[name]) for name in space.names])
    scaled = np.sqrt(np.tensordot((3 * mixes / _LENGTH**2).astype(np.float32), squares, 1))
    return _VARIANCE * (1 + scaled) * np.exp(-scaled)
