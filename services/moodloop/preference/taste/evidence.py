"""What a person has been shown, and what they made of it."""

from dataclasses import dataclass

import numpy as np

from moodloop.preference.taste.pool import Aspects, Flags, Rows, count_designs, take


@dataclass(frozen=True, eq=False)
class Evidence:
    """The n designs shown so far, oldest first. With n = 0, `aspects` may be empty."""

    aspects: Aspects
    liked: Flags
    rounds: Rows

    def __post_init__(self) -> None:
        object.__setattr__(self, "liked", np.asarray(self.liked, bool))
        object.__setattr__(self, "rounds", np.asarray(self.rounds, np.int64))
        designs = count_designs(self.aspects)
        if not designs == len(self.liked) == len(self.rounds):
            raise ValueError(f"evidence has {designs} designs, {len(self.liked)} answers and {len(self.rounds)} rounds")

    def __len__(self) -> int:
        return len(self.liked)

    @property
    def likes(self) -> Rows:
        return np.flatnonzero(self.liked)

    def subset(self, indexes: Rows) -> "Evidence":
        return Evidence(take(self.aspects, indexes), self.liked[indexes], self.rounds[indexes])
