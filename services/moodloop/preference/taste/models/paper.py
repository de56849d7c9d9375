"""The user model of Quanz and others (2020): an RBF SVM for each embedding, joined by logistic regression."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from moodloop.likeness.pool import Aspects, Floats, Pool, Rows, count_designs
from moodloop.preference.taste.evidence import Evidence
from moodloop.preference.taste.models.base import Arrays, check_fitted_to
from moodloop.vectors import squared_distances

EMBEDDINGS = ("look", "hsv")
_PENALTY = 100.0
_SAMPLE = 500


@dataclass(frozen=True, eq=False)
class PaperTaste:
    """scikit-learn fits it and numpy evaluates it, so that it can be stored without a pickle."""

    pool: Pool
    evidence: Evidence
    gammas: Floats
    duals: Floats  # embeddings × evidence; zero except at support vectors
    offsets: Floats
    slopes: Floats
    intercept: Floats

    @classmethod
    def fit(cls, pool: Pool, evidence: Evidence, rng: np.random.Generator) -> Self:
        gammas = pool.derived(_gammas)
        duals = np.zeros((len(EMBEDDINGS), len(evidence)))
        offsets = np.zeros(len(EMBEDDINGS))
        # It knows only yes and no, so the winner of a pair counts as liked and the loser as passed over.
        liked = np.isin(np.arange(len(evidence)), evidence.favored)
        likes = np.count_nonzero(liked)
        if likes in (0, len(evidence)):
            # An SVM needs both answers. Until then every design has the same chance.
            log_odds = np.log([(likes + 1) / (len(evidence) - likes + 1)])
            return cls(pool, evidence, gammas, duals, offsets, np.zeros(len(EMBEDDINGS)), log_odds)

        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import SVC

        margins = []
        for index, name in enumerate(EMBEDDINGS):
            machine = SVC(C=_PENALTY, gamma=gammas[index]).fit(evidence.aspects[name], liked)
            duals[index, machine.support_] = machine.dual_coef_[0]
            offsets[index] = machine.intercept_[0]
            margins.append(machine.decision_function(evidence.aspects[name]))
        joint = LogisticRegression().fit(np.stack(margins, axis=1), liked)
        return cls(pool, evidence, gammas, duals, offsets, joint.coef_[0], joint.intercept_)

    @classmethod
    def restore(cls, pool: Pool, evidence: Evidence, arrays: Arrays) -> Self:
        check_fitted_to(evidence, arrays["duals"].shape[1])
        return cls(pool, evidence, **arrays)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: getattr(self, name) for name in ("gammas", "duals", "offsets", "slopes", "intercept")}

    def chances(self, aspects: Aspects) -> Floats:
        log_odds = np.full(count_designs(aspects), self.intercept[0])
        for index, name in enumerate(EMBEDDINGS):
            support = np.flatnonzero(self.duals[index])
            if len(support) and len(log_odds):
                vectors = np.asarray(aspects[name], np.float32)
                squares = squared_distances(vectors, self.evidence.aspects[name][support])
                kernel = np.exp(-float(self.gammas[index]) * squares)
                log_odds += self.slopes[index] * (kernel @ self.duals[index, support] + self.offsets[index])
        return expit(log_odds)

    def pool_chances(self, rows: Rows) -> Floats:
        return self.chances({name: self.pool.vectors(name, rows) for name in EMBEDDINGS})

    def shortlist(self, rows: Rows, count: int) -> Rows:
        return rows[np.argsort(-self.pool_chances(rows), kind="stable")[:count]]

    def importance(self) -> dict[str, float]:
        strengths = np.abs(self.slopes) + 1e-9
        return dict(zip(EMBEDDINGS, (strengths / strengths.sum()).tolist(), strict=True))

    def since(self) -> int:
        return 0


def _gammas(pool: Pool) -> Floats:
    """Return 1 / 2σ² for each embedding, where σ² is half the 10th percentile of its pairwise distances."""
    gammas = np.ones(len(EMBEDDINGS))
    rows = pool.sample(_SAMPLE)
    for index, name in enumerate(EMBEDDINGS if len(rows) > 1 else ()):
        vectors = np.asarray(pool.aspects[name][rows], np.float64)
        distances = np.sqrt(squared_distances(vectors, vectors)[np.triu_indices(len(rows), 1)])
        # Identical designs would make the width zero.
        distances = distances[distances > 1e-6]
        if len(distances):
            gammas[index] = 1 / np.percentile(distances, 10)
    return gammas
