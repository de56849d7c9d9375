"""Each kind of answer as a noisy statement about one latent function, the appeal of a design."""

from dataclasses import dataclass

import numpy as np

from moodloop.preference.taste.evidence import Answer, Evidence
from moodloop.preference.taste.models.gaussian_process import PRIOR_MEAN, STRAY_LIKE, Likelihood
from moodloop.preference.taste.models.kernels import kernels_between
from moodloop.preference.taste.pool import Aspects, Floats
from moodloop.preference.taste.space import Space

_OVERLOOKED = 0.05
_SURE_SLIP = 0.005
# Most designs are passed over, so a dislike must say more: this one is well below the usual.
_DISLIKE_MARGIN = 5.5
_PAIR_SLIP = 0.03
_PAIR_MARGIN = 1.0
_HINT_FADING = 4.0


@dataclass(frozen=True, eq=False)
class Observations:
    """The k statements that some evidence makes: its single answers first, and then its pairs."""

    evidence: Evidence
    points: Aspects
    blind: Aspects

    @classmethod
    def of(cls, evidence: Evidence, space: Space) -> "Observations":
        blind = {name: evidence.blind_to(name).astype(np.float32) for name in space.names}
        points = {name: placed * (1 - blind[name])[:, None] for name, placed in space.place(evidence.aspects).items()}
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
