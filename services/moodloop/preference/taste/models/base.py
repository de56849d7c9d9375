"""What every taste model offers to the proposal methods."""

from collections.abc import Mapping
from typing import Any, Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from moodloop.likeness.pool import Aspects, Floats, Pool, Rows
from moodloop.preference.taste.evidence import Evidence

Arrays: TypeAlias = Mapping[str, NDArray[Any]]


class Taste(Protocol):
    """One person's taste, as fitted to their feedback."""

    @classmethod
    def fit(cls, pool: Pool, evidence: Evidence, rng: np.random.Generator) -> Self:
        """Learn from any evidence: none, no likes, only likes, or contradictions."""

    @classmethod
    def restore(cls, pool: Pool, evidence: Evidence, arrays: Arrays) -> Self:
        """Rebuild a taste from its `arrays()` and the evidence that it was fitted to."""

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Return what `fit` learned, as small numeric arrays."""

    def chances(self, aspects: Aspects) -> Floats:
        """Return the chance of a like, in [0, 1], for each of any n designs."""

    def pool_chances(self, rows: Rows) -> Floats:
        """Return `chances` for rows of the pool, using what the pool has already derived."""

    def shortlist(self, rows: Rows, count: int) -> Rows:
        """Return up to `count` of these rows of the pool, among which the highest chances should lie."""

    def importance(self) -> dict[str, float]:
        """Return how much each aspect explains the feedback, as shares that sum to 1."""

    def since(self) -> int:
        """Return the round from which earlier likes stopped coming true, or 0 if they have not."""


def check_fitted_to(evidence: Evidence, answers: int) -> None:
    if answers != len(evidence):
        raise ValueError(f"the stored taste was fitted to {answers} answers, not {len(evidence)}. Fit it again")
