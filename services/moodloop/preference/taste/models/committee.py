"""A Gaussian process classifier for each aspect and each pair of aspects.

They are averaged by marginal likelihood (Bayesian model averaging), which finds what a person attends to.
"""

from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import softmax

from moodloop.likeness.pool import Aspects, Floats, Rows, take
from moodloop.preference.taste.evidence import Evidence
from moodloop.preference.taste.models.base import Arrays
from moodloop.preference.taste.models.gaussian_process import Posterior, Sites, propagate
from moodloop.preference.taste.models.kernels import candidate_mixes, prior_variances, stated_interest
from moodloop.preference.taste.models.memory import recall
from moodloop.preference.taste.models.observations import Observations
from moodloop.preference.taste.space import Space

_SCREENING_SHARE = 0.55
_SCREENING_STEPS, _FINAL_STEPS = 3, 5
_FINALISTS = 7
_NEGLIGIBLE_SHARE = 0.02
_BATCH = 2048


class Committee:
    def __init__(self, space: Space, evidence: Evidence, arrays: Arrays) -> None:
        self._space, self._evidence, self.arrays = space, evidence, arrays

    @classmethod
    def fit(cls, space: Space, evidence: Evidence, indexes: Rows, most: int, rng: np.random.Generator) -> Self:
        """Learn from up to `most` of the answers at `indexes`."""
        answers = evidence.subset(indexes)

        def weigh(mixes: Floats, kept: Rows, steps: int) -> tuple[Sites, Floats]:
            seen = Observations.of(answers.subset(kept), space)
            return propagate(seen.kernels_within(mixes), seen.likelihood(), steps)

        mixes, log_priors = candidate_mixes(space)
        log_priors += stated_interest(mixes, answers, space.names)
        _, scores = weigh(mixes, recall(answers, int(_SCREENING_SHARE * most), rng), _SCREENING_STEPS)
        finalists = np.argsort(-(scores + log_priors), kind="stable")[:_FINALISTS]

        kept = recall(answers, most, rng)
        sites, scores = weigh(mixes[finalists], kept, _FINAL_STEPS)
        shares = softmax(scores + log_priors[finalists])
        worthy = shares > _NEGLIGIBLE_SHARE
        arrays = {
            "kept": indexes[kept],
            "mixes": mixes[finalists][worthy],
            "shares": shares[worthy] / shares[worthy].sum(),
            "precision": sites.precision[worthy],
            "shift": sites.shift[worthy],
        }
        return cls(space, evidence, arrays)

    def chances(self, points: Aspects, rows: Rows) -> Floats:
        """Return the chance of a like for these rows of `points`."""
        chances = np.empty(len(rows))
        for start in range(0, len(rows), _BATCH):
            batch = np.s_[start : start + _BATCH]
            chances[batch] = self._averaged(self._posterior, take(points, rows[batch]))
        return chances

    def foresight(self, start: int, indexes: Rows) -> Floats:
        """Return about the chances that the answers at `indexes` had before round `start` was answered."""
        known = self._seen.rounds() < start
        sites = Sites(np.where(known, self.arrays["precision"], 1e-9), self.arrays["shift"] * known)
        points = self._space.place(take(self._evidence.aspects, indexes))
        return self._averaged(Posterior(self._kernels, sites), points)

    def importance(self) -> dict[str, float]:
        return dict(zip(self._space.names, (self.arrays["shares"] @ self.arrays["mixes"]).tolist(), strict=True))

    @cached_property
    def answers(self) -> Evidence:
        """Return the answers that the fit used."""
        return self._evidence.subset(self.arrays["kept"])

    @cached_property
    def _seen(self) -> Observations:
        return Observations.of(self.answers, self._space)

    @cached_property
    def _kernels(self) -> Floats:
        return self._seen.kernels_within(self.arrays["mixes"])

    @cached_property
    def _posterior(self) -> Posterior:
        return Posterior(self._kernels, Sites(self.arrays["precision"], self.arrays["shift"]))

    def _averaged(self, posterior: Posterior, points: Aspects) -> Floats:
        mixes = self.arrays["mixes"]
        opinions = posterior.chances(self._seen.kernels_to(mixes, points), prior_variances(mixes, points))
        return self.arrays["shares"] @ opinions
