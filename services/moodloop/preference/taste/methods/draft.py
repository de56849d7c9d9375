"""A round while it is being filled."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from moodloop.preference.taste.evidence import Evidence
from moodloop.preference.taste.models.base import Taste
from moodloop.preference.taste.pool import Floats, Pool, Rows


@dataclass(frozen=True)
class Pick:
    """A proposed row of the pool. `like` is the index in the evidence of the design that `reason` means."""

    row: int
    chance: float
    reason: str
    like: int | None = None


@dataclass(eq=False)
class Draft:
    """What a method reads and fills. A method names a design by its position in `candidates`."""

    taste: Taste
    pool: Pool
    evidence: Evidence
    candidates: Rows
    rng: np.random.Generator
    picks: dict[int, Pick] = field(default_factory=dict)

    @cached_property
    def chances(self) -> Floats:
        return self.taste.pool_chances(self.candidates)

    def add(self, position: int, reason: str, like: int | None = None) -> None:
        row, chance = int(self.candidates[position]), float(self.chances[position])
        self.picks[int(position)] = Pick(row, chance, reason, like)

    def first_free(self, positions: Iterable[int]) -> int:
        return next(int(position) for position in positions if position not in self.picks)

    def best_free(self, scores: Floats) -> int:
        """Return the position with the highest score that is not yet picked. Ties fall at random."""
        scores = np.array(scores, float)
        scores[list(self.picks)] = -np.inf
        return int(self.rng.choice(np.flatnonzero(scores == scores.max())))
