"""Each kind of answer as a noisy statement about one latent function, the appeal of a design."""

from dataclasses import dataclass

import numpy as np

from moodloop.likeness.pool import Aspects, Floats, Rows
from moodloop.preference.taste.evidence import FACETS, Answer, Evidence
from moodloop.preference.taste.models.gaussian_process import PRIOR_MEAN, STRAY_LIKE, Likelihood
from moodloop.preference.taste.models.kernels import kernels_between
from moodloop.preference.taste.space import Space

_OVERLOOKED = 0.05
_SURE_SLIP = 0.005
# Most designs are passed over, so a dislike must say more: this one is well below the usual.
_DISLIKE_MARGIN = 5.5
_PAIR_SLIP = 0.03
_PAIR_MARGIN = 1.0
_HINT_FADING = 4.0
_ROUNDS_APART = 2


@dataclass(frozen=True, eq=False)
class Observations:
    """The k statements that some evidence makes: its single answers first, and then its pairs."""

    evidence: Evidence
    points: Aspects
    blind: Aspects

    @classmethod
    def of(cls, evidence: Evidence, space: Space) -> "Observations":
        points, blind = dict(space.place(evidence.aspects)), {}
        for name in space.names:
            sources = _sources(evidence, name)
            blind[name] = (sources < 0).astype(np.float32)
            points[name] = points[name][sources] * (1 - blind[name])[:, None]
        return cls(evidence, points, blind)

    def likelihood(self) -> Likelihood:
        kinds = self.evidence.kinds[self.evidence.kinds != Answer.COMPARED]
        liked, disliked = (kinds != Answer.PASSED) & (kinds != Answer.DISLIKED), kinds == Answer.DISLIKED
        slips = np.select([kinds == Answer.LIKED, kinds == Answer.PASSED], [STRAY_LIKE, _OVERLOOKED], _SURE_SLIP)
        pairs = np.ones(len(self.evidence.pairs))
        return Likelihood(
            signs=np.append(np.where(liked, 1.0, -1.0), pairs),
            offsets=np.append(PRIOR_MEAN + _DISLIKE_MARGIN * disliked, -_PAIR_MARGIN * pairs),
            slips=np.append(slips, _PAIR_SLIP * pairs),
        )

    def rounds(self) -> Rows:
        """Return the round in which each statement was made."""
        rounds = self.evidence.rounds
        return np.append(rounds[self.evidence.kinds != Answer.COMPARED], rounds[self.evidence.pairs].max(axis=1))

    def kernels_within(self, mixes: Floats) -> Floats:
        """Return the H×k×k kernels between the statements."""
        precise = {name: points.astype(np.float64) for name, points in self.points.items()}
        kernels = kernels_between(mixes, precise, None, self.blind)
        rounds = self.evidence.rounds
        # A brief's hints grow vaguer with every round of real feedback.
        np.einsum("hii->hi", kernels)[:] += _HINT_FADING * rounds.max(initial=0) * (rounds == 0)
        return self._stated(self._stated(kernels).transpose(0, 2, 1))

    def kernels_to(self, mixes: Floats, points: Aspects) -> Floats:
        """Return the H×k×m kernels from the statements to m points."""
        return self._stated(kernels_between(mixes, self.points, points, self.blind))

    def _stated(self, kernels: Floats) -> Floats:
        single, (winners, losers) = self.evidence.kinds != Answer.COMPARED, self.evidence.pairs.T
        if single.all() and not len(winners):
            return kernels
        return np.concatenate([kernels[:, single], kernels[:, winners] - kernels[:, losers]], axis=1)


def _sources(evidence: Evidence, aspect: str) -> Rows:
    """Return, for each answer (n), the design whose `aspect` it speaks of, or -1 if any would do.

    A liked shape and a liked color from about the same time ask for that shape in that color.
    """
    blind = evidence.blind_to(aspect)
    sources = np.where(blind, -1, np.arange(len(evidence)))
    if blind.any() and len(lenders := np.flatnonzero(~blind & np.isin(evidence.kinds, list(FACETS)))[::-1]):
        gaps = np.abs(evidence.rounds[blind][:, None] - evidence.rounds[lenders])
        sources[blind] = np.where(gaps.min(axis=1) <= _ROUNDS_APART, lenders[gaps.argmin(axis=1)], -1)
    return sources
