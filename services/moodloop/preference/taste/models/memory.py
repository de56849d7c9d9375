"""Which answers a fit uses once there are too many, so that late rounds stay as quick as early ones."""

import numpy as np

from moodloop.likeness.pool import Rows
from moodloop.preference.taste.evidence import Answer, Evidence

# Old likes are kept as readily as new ones: they mark the heart of a taste, and later ones its edge.
_AGING = 0.25


def recall(evidence: Evidence, count: int, rng: np.random.Generator) -> Rows:
    """Return up to `count` ascending indexes: the latest pairs, half likes if possible, and recent passes first."""
    paired = np.unique(evidence.pairs[-(count // 4) :])
    count -= len(paired)
    age = evidence.rounds.max() - evidence.rounds
    deliberate = np.where(np.isin(evidence.kinds, [Answer.PASSED, Answer.LIKED]), 1, 0.1)
    order = np.argsort(
        rng.exponential(size=len(evidence)) * np.where(evidence.liked, 1, (age + 0.01) ** _AGING) * deliberate
    )
    order = order[(evidence.kinds[order] != Answer.COMPARED) & ~np.isin(order, paired)]
    likes, others = order[evidence.liked[order]], order[~evidence.liked[order]]
    likes = likes[: max(count // 2, count - len(others))]
    return np.sort(np.concatenate([paired, likes, others[: count - len(likes)]]))
