"""The default model: a committee of classifiers, which starts afresh when the person changes their mind."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from moodloop.likeness.pool import Aspects, Floats, Pool, Rows, count_designs
from moodloop.preference.taste.evidence import Answer, Evidence
from moodloop.preference.taste.models.base import Arrays, check_fitted_to
from moodloop.preference.taste.models.calibration import length_factor, odds_factor, with_odds, with_promising_odds
from moodloop.preference.taste.models.committee import Committee
from moodloop.preference.taste.models.shortlist import nearest_to_likes
from moodloop.preference.taste.models.turns import latest_turn
from moodloop.preference.taste.space import Space, points_of

_UNINFORMED_CHANCE, _SEARCHING_CHANCE = 0.05, 0.03
_MOST_ANSWERS = 130
_FORMER_SHARE = 0.25


class AveragedTaste:
    """After a turn, the former taste lives on beside the current one, as far as it still comes true."""

    def __init__(self, pool: Pool, evidence: Evidence, arrays: Arrays) -> None:
        self._pool, self._space, self._arrays = pool, pool.derived(Space), dict(arrays)
        self._length_factor = length_factor(evidence, self.since())
        self._committees = [
            Committee(self._space, evidence, own)
            for era in ("current.", "former.")
            if (own := {name.removeprefix(era): array for name, array in arrays.items() if name.startswith(era)})
        ]

    @classmethod
    def fit(cls, pool: Pool, evidence: Evidence, rng: np.random.Generator) -> Self:
        space = pool.derived(Space)
        arrays: dict[str, NDArray[Any]] = {"answers": np.array([len(evidence)]), "since": np.array([0])}
        if not space.names or not (len(evidence.pairs) or (evidence.kinds != Answer.COMPARED).any()):
            return cls(pool, evidence, arrays)
        if turn := latest_turn(space, evidence, rng):
            arrays |= {"since": np.array([turn.round]), "loyalty": np.array([turn.loyalty])}
            arrays |= {f"former.{name}": array for name, array in turn.former.arrays.items()}
        current = Committee.fit(space, evidence, np.flatnonzero(evidence.rounds >= arrays["since"]), _MOST_ANSWERS, rng)
        arrays |= {f"current.{name}": array for name, array in current.arrays.items()}
        taste = cls(pool, evidence, arrays)
        taste._arrays["odds"] = np.array([odds_factor(taste._committees[0], evidence)])
        return taste

    @classmethod
    def restore(cls, pool: Pool, evidence: Evidence, arrays: Arrays) -> Self:
        check_fitted_to(evidence, int(arrays["answers"][0]))
        return cls(pool, evidence, arrays)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return dict(self._arrays)

    def chances(self, aspects: Aspects) -> Floats:
        count = count_designs(aspects)
        return self._chances(self._space.place(aspects), np.arange(count)) if count else np.zeros(0)

    def pool_chances(self, rows: Rows) -> Floats:
        return self._chances(points_of(self._pool), rows)

    def shortlist(self, rows: Rows, count: int) -> Rows:
        if len(rows) <= count or not self._with_likes:
            return rows[:count]
        lists = [
            nearest_to_likes(self._pool, committee.answers, committee.importance(), rows, size)
            for committee, size in zip(self._with_likes, (count, int(_FORMER_SHARE * count)), strict=False)
        ]
        merged = np.concatenate(lists[::-1])
        return merged[np.sort(np.unique(merged, return_index=True)[1])][:count]

    def importance(self) -> dict[str, float]:
        if not self._committees:
            return {name: 1 / len(self._space.names) for name in self._space.names}
        return (self._with_likes or self._committees)[0].importance()

    def since(self) -> int:
        return int(self._arrays["since"][0])

    @property
    def _with_likes(self) -> list[Committee]:
        return [committee for committee in self._committees if len(committee.answers.favored)]

    def _chances(self, points: Aspects, rows: Rows) -> Floats:
        if not self._committees:
            return np.full(len(rows), _UNINFORMED_CHANCE)
        current, *former = self._committees
        if former and not len(current.answers.favored):
            # Passes alone would rank the former likes last, though they may only be used up.
            chances = np.full(len(rows), _SEARCHING_CHANCE)
        else:
            chances = with_odds(current.chances(points, rows), self._arrays["odds"])
            chances = with_promising_odds(chances, self._length_factor)
        if former:
            chances += (1 - chances) * self._arrays["loyalty"] * former[0].chances(points, rows)
        return chances
