"""What a person has been shown, and what they made of it."""

from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from moodloop.likeness.pool import Aspects, Flags, Rows, count_designs, take
from moodloop.preference.taste.traits import traits_of


class Answer(IntEnum):
    PASSED = 0
    LIKED = 1
    DISLIKED = 2
    """A sure no, unlike a pass."""
    SHAPE = 3
    """Likes its shape only."""
    COLOR = 4
    """Likes its color only."""
    COMPARED = 5
    """Only there to be in a pair."""


FACETS = {Answer.SHAPE: "shape", Answer.COLOR: "color"}
"""The answers that like one facet of a design. `Traits.facet` says which aspects show it."""


class Evidence:
    """The n designs answered so far, oldest first. With n = 0, `aspects` may be empty.

    `kinds` (n) holds each `Answer`, and `liked` must be true for LIKED, SHAPE and COLOR. Each row of
    `pairs` (m×2) holds two indexes: this rather than that. Round 0 holds a brief's hints.
    """

    def __init__(
        self,
        aspects: Aspects,
        liked: ArrayLike,
        rounds: ArrayLike,
        kinds: ArrayLike | None = None,
        pairs: ArrayLike | None = None,
    ) -> None:
        self.aspects = aspects
        self.liked: Flags = np.asarray(liked, bool)
        self.rounds: Rows = np.asarray(rounds, np.int64)
        self.kinds: Rows = np.asarray(self.liked if kinds is None else kinds, np.int64)
        self.pairs: Rows = np.asarray(() if pairs is None else pairs, np.int64).reshape(-1, 2)
        designs = count_designs(aspects)
        if not designs == len(self.liked) == len(self.rounds):
            raise ValueError(f"evidence has {designs} designs, {len(self.liked)} answers and {len(self.rounds)} rounds")
        if not np.array_equal(self.liked, np.isin(self.kinds, [Answer.LIKED, *FACETS])):
            raise ValueError("`liked` must be true where `kinds` is LIKED, SHAPE or COLOR, and nowhere else")
        if ((self.pairs < 0) | (self.pairs >= designs)).any():
            raise ValueError(f"a pair names a design that is not among the evidence's {designs}")

    def __len__(self) -> int:
        return len(self.liked)

    @property
    def likes(self) -> Rows:
        return np.flatnonzero(self.liked)

    @property
    def favored(self) -> Rows:
        """Return the likes, and the designs that won a pair and lost none."""
        return np.union1d(self.likes, np.setdiff1d(*self.pairs.T))

    def blind_to(self, aspect: str) -> Flags:
        """Return which answers (n) say nothing about this aspect."""
        blind = np.zeros(len(self), bool)
        for kind, facet in FACETS.items():
            if facet != traits_of(aspect).facet:
                blind |= self.kinds == kind
        return blind

    def subset(self, indexes: Rows) -> "Evidence":
        """Return these answers, and the pairs that lie wholly among them."""
        places = np.full(len(self), -1)
        places[indexes] = np.arange(len(indexes))
        pairs = places[self.pairs]
        answers = (self.liked[indexes], self.rounds[indexes], self.kinds[indexes])
        return Evidence(take(self.aspects, indexes), *answers, pairs[(pairs >= 0).all(axis=1)])
