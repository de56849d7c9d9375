"""A round while it is being filled."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from moodloop.preference.taste.evidence import Evidence
from moodloop.preference.taste.models.base import Taste
from moodloop.preference.taste.pool import Flags, Floats, Pool, Rows


@dataclass(frozen=True)
class Pick:
    """A proposed row of the pool. `like` is the index in the evidence of the design that `reason` means."""

    row: int
    chance: float
    reason: str
    like: int | None = None


@dataclass(eq=False)
class Draft:
    """What a method reads and fills. `free` (N) marks the available rows that are not yet in the round."""

    taste: Taste
    pool: Pool
    evidence: Evidence
    free: Flags
    rng: np.random.Generator
    _reasons: dict[int, tuple[str, int | None]] = field(default_factory=dict, init=False)

    @cached_property
    def chances(self) -> Floats:
        """Return the chance of every design in the pool (N)."""
        return self.taste.pool_chances(np.arange(len(self.pool)))

    @property
    def rows(self) -> Rows:
        return np.array(list(self._reasons), int)

    def add(self, row: int, reason: str, like: int | None = None) -> None:
        self.free[row] = False
        self._reasons[int(row)] = (reason, like)

    def best_free(self, scores: Floats) -> int:
        """Return the free row with the highest of N scores. Ties fall at random."""
        return int(self.rng.choice(np.flatnonzero(self.free & (scores == scores[self.free].max()))))

    def picks(self) -> list[Pick]:
        chances = self.taste.pool_chances(self.rows).tolist()
        return [
            Pick(row, chance, *reason) for (row, reason), chance in zip(self._reasons.items(), chances, strict=True)
        ]
