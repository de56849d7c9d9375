"""Making chances come true as often as they say, without changing their order.

The first likes have the best of their kind still around them, so a fit promises too little. In a long session
the best designs are used up and a fit sees only part of the passes, so it promises too much.
"""

import numpy as np

from moodloop.likeness.pool import Floats
from moodloop.preference.taste.evidence import Answer, Evidence
from moodloop.preference.taste.models.committee import Committee

_WITNESSES = 36
_FEWEST_EARLIER_LIKES = 5
_FACTORS = np.exp(np.linspace(-4, 0, 41))
_PRIOR_SPREAD = 1.5
_FAIR_ANSWERS, _ANSWER_BOUNDS = 130, (18, 500)
_FADING = 0.55
# The order of chances is kept only while the ramp is wide enough for the lowest factor.
_RAMP = (0.07, 0.35)


def odds_factor(committee: Committee, evidence: Evidence) -> float:
    """Return the factor on the odds, at most 1, that best squares the last answers with what was foreseen."""
    single = np.flatnonzero(evidence.kinds != Answer.COMPARED)
    start = int(evidence.rounds[single[-_WITNESSES:]].min(initial=evidence.rounds.max()))
    if np.count_nonzero(committee.answers.liked & (committee.answers.rounds < start)) < _FEWEST_EARLIER_LIKES:
        return 1.0
    recent = single[evidence.rounds[single] >= start]
    chances = with_odds(committee.foresight(start, recent), _FACTORS[:, None])
    log_likelihoods = np.log(np.where(evidence.liked[recent], chances, 1 - chances)).sum(axis=1)
    return float(_FACTORS[np.argmax(log_likelihoods - 0.5 * np.square(np.log(_FACTORS) / _PRIOR_SPREAD))])


def length_factor(evidence: Evidence, since: int) -> float:
    """Return the factor on the odds of promising designs, which falls as answers from round `since` on add up."""
    answered = (evidence.rounds >= max(since, 1)) & (evidence.kinds != Answer.COMPARED)
    if not evidence.liked[answered].any():
        return 1.0
    return float((_FAIR_ANSWERS / np.clip(np.count_nonzero(answered), *_ANSWER_BOUNDS)) ** _FADING)


def with_promising_odds(chances: Floats, factor: float) -> Floats:
    """Leave long shots as they are: they lie far from the likes, and raising them would hold back exploring."""
    return with_odds(chances, factor ** np.interp(chances, _RAMP, (0, 1)))


def with_odds(chances: Floats, factor: Floats) -> Floats:
    return factor * chances / (1 + (factor - 1) * chances)
