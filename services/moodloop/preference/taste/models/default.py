"""The default model: a Gaussian process classifier for each aspect and each pair of aspects.

They are averaged by marginal likelihood (Bayesian model averaging), which finds what this person attends to.
"""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from moodloop.preference.taste.evidence import Answer, Evidence
from moodloop.preference.taste.models.base import Arrays, check_fitted_to
from moodloop.preference.taste.models.gaussian_process import Posterior, Sites, propagate
from moodloop.preference.taste.models.kernels import candidate_mixes, prior_variances, stated_interest
from moodloop.preference.taste.models.memory import recall
from moodloop.preference.taste.models.observations import Observations
from moodloop.preference.taste.models.shortlist import remoteness
from moodloop.preference.taste.pool import Aspects, Floats, Pool, Rows, count_designs, take
from moodloop.preference.taste.space import Space, points_of

_UNINFORMED_CHANCE = 0.1
_SCREENING_ANSWERS, _SCREENING_STEPS = 80, 3
_FINAL_ANSWERS, _FINAL_STEPS = 140, 5
_FINALISTS = 7
_NEGLIGIBLE_SHARE = 0.02
_BATCH = 2048


class AveragedTaste:
    def __init__(self, pool: Pool, evidence: Evidence, arrays: Arrays) -> None:
        self._pool = pool
        self._space = pool.derived(Space)
        self._evidence = evidence
        self._arrays = dict(arrays)
        self._informed = "mixes" in arrays

    @classmethod
    def fit(cls, pool: Pool, evidence: Evidence, rng: np.random.Generator) -> Self:
        space = pool.derived(Space)
        arrays: dict[str, NDArray[Any]] = {"answers": np.array([len(evidence)])}
        if not space.names or not (len(evidence.pairs) or (evidence.kinds != Answer.COMPARED).any()):
            return cls(pool, evidence, arrays)

        def weigh(mixes: Floats, kept: Rows, steps: int) -> tuple[Sites, Floats]:
            seen = Observations.of(evidence.subset(kept), space)
            return propagate(seen.kernels_within(mixes), seen.likelihood(), steps)

        mixes, log_priors = candidate_mixes(space.names)
        log_priors += stated_interest(mixes, evidence, space.names)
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
        return self._chances(points_of(self._pool), rows)

    def shortlist(self, rows: Rows, count: int) -> Rows:
        if len(rows) <= count or not len(self._evidence.favored):
            return rows[:count]
        return rows[np.argpartition(remoteness(self._pool, self._evidence, self.importance())[rows], count)[:count]]

    def importance(self) -> dict[str, float]:
        names = self._space.names
        if not self._informed:
            return {name: 1 / len(names) for name in names}
        return dict(zip(names, (self._arrays["shares"] @ self._arrays["mixes"]).tolist(), strict=True))

    @cached_property
    def _seen(self) -> Observations:
        return Observations.of(self._evidence.subset(self._arrays["kept"]), self._space)

    @cached_property
    def _posterior(self) -> Posterior:
        sites = Sites(self._arrays["precision"], self._arrays["shift"])
        return Posterior(self._seen.kernels_within(self._arrays["mixes"]), sites)

    def _chances(self, points: Aspects, rows: Rows) -> Floats:
        mixes, chances = self._arrays["mixes"], np.empty(len(rows))
        for start in range(0, len(rows), _BATCH):
            batch = take(points, rows[start : start + _BATCH])
            kernels = self._seen.kernels_to(mixes, batch)
            opinions = self._posterior.chances(kernels, prior_variances(mixes, batch))
            chances[start : start + _BATCH] = self._arrays["shares"] @ opinions
        return chances
