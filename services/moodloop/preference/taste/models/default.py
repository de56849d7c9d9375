"""The default model: a Gaussian process classifier for each aspect and each pair of aspects.

They are averaged by marginal likelihood (Bayesian model averaging), which finds what this person attends to.
"""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from moodloop.preference.taste.distances import squared_distances
from moodloop.preference.taste.evidence import Evidence
from moodloop.preference.taste.models.base import Arrays, check_fitted_to
from moodloop.preference.taste.models.gaussian_process import Posterior, Sites, propagate
from moodloop.preference.taste.models.kernels import candidate_mixes, kernels_between, prior_variances
from moodloop.preference.taste.models.memory import recall
from moodloop.preference.taste.pool import Aspects, Floats, Pool, Rows, count_designs, take
from moodloop.preference.taste.space import Space
from moodloop.preference.taste.traits import traits_of

_UNINFORMED_CHANCE = 0.1
_SCREENING_ANSWERS, _SCREENING_STEPS = 80, 3
_FINAL_ANSWERS, _FINAL_STEPS = 140, 5
_FINALISTS = 7
_NEGLIGIBLE_SHARE = 0.02
_SHORTLIST_LIKES = 32
_BATCH = 2048


class AveragedTaste:
    def __init__(self, pool: Pool, evidence: Evidence, arrays: Arrays) -> None:
        self._space = pool.derived(Space)
        self._evidence = evidence
        self._arrays = dict(arrays)
        self._informed = "mixes" in arrays

    @classmethod
    def fit(cls, pool: Pool, evidence: Evidence, rng: np.random.Generator) -> Self:
        space = pool.derived(Space)
        arrays: dict[str, NDArray[Any]] = {"answers": np.array([len(evidence)])}
        if not len(evidence) or not space.names:
            return cls(pool, evidence, arrays)

        def weigh(mixes: Floats, kept: Rows, steps: int) -> tuple[Sites, Floats]:
            seen = space.place(take(evidence.aspects, kept))
            return propagate(_kernels_within(mixes, seen), evidence.liked[kept], steps)

        mixes, log_priors = candidate_mixes(space.names)
        _, scores = weigh(mixes, recall(evidence, _SCREENING_ANSWERS, rng), _SCREENING_STEPS)
        finalists = np.argsort(-(scores + log_priors), kind="stable")[:_FINALISTS]

        kept = recall(evidence, _FINAL_ANSWERS, rng)
        sites, scores = weigh(mixes[finalists], kept, _FINAL_STEPS)
        shares = softmax(scores + log_priors[finalists])
        worthy = shares > _NEGLIGIBLE_SHARE
        arrays |= {
            "kept": kept,
            "mixes": mixes[finalists][worthy],
            "shares": shares[worthy] / shares[worthy].sum(),
            "precision": sites.precision[worthy],
            "shift": sites.shift[worthy],
        }
        return cls(pool, evidence, arrays)

    @classmethod
    def restore(cls, pool: Pool, evidence: Evidence, arrays: Arrays) -> Self:
        check_fitted_to(evidence, int(arrays["answers"][0]))
        return cls(pool, evidence, arrays)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return dict(self._arrays)

    def chances(self, aspects: Aspects) -> Floats:
        count = count_designs(aspects)
        if not self._informed or not count:
            return np.full(count, _UNINFORMED_CHANCE)
        return self._chances(self._space.place(aspects), np.arange(count))

    def pool_chances(self, rows: Rows) -> Floats:
        if not self._informed:
            return np.full(len(rows), _UNINFORMED_CHANCE)
        return self._chances(self._space.points, rows)

    def shortlist(self, rows: Rows, count: int) -> Rows:
        likes = self._evidence.likes
        if len(rows) <= count or not len(likes):
            return rows[:count]
        likes = likes[np.linspace(0, len(likes) - 1, min(len(likes), _SHORTLIST_LIKES)).astype(int)]
        liked = self._space.place(take(self._evidence.aspects, likes))
        squares = np.sum(
            [
                share / traits_of(name).reach ** 2 * squared_distances(liked[name], self._space.points[name])
                for name, share in self.importance().items()
                if share
            ],
            axis=0,
        )
        return rows[np.argpartition(squares.min(axis=0)[rows], count)[:count]]

    def importance(self) -> dict[str, float]:
        names = self._space.names
        if not self._informed:
            return {name: 1 / len(names) for name in names}
        return dict(zip(names, (self._arrays["shares"] @ self._arrays["mixes"]).tolist(), strict=True))

    @cached_property
    def _seen(self) -> Aspects:
        return self._space.place(take(self._evidence.aspects, self._arrays["kept"]))

    @cached_property
    def _posterior(self) -> Posterior:
        sites = Sites(self._arrays["precision"], self._arrays["shift"])
        return Posterior(_kernels_within(self._arrays["mixes"], self._seen), sites)

    def _chances(self, points: Aspects, rows: Rows) -> Floats:
        mixes, chances = self._arrays["mixes"], np.empty(len(rows))
        for start in range(0, len(rows), _BATCH):
            batch = take(points, rows[start : start + _BATCH])
            kernels = kernels_between(mixes, self._seen, batch)
            opinions = self._posterior.chances(kernels, prior_variances(mixes, batch))
            chances[start : start + _BATCH] = self._arrays["shares"] @ opinions
        return chances


def _kernels_within(mixes: Floats, points: Aspects) -> Floats:
    precise = {name: coordinates.astype(np.float64) for name, coordinates in points.items()}
    return kernels_between(mixes, precise, precise)
