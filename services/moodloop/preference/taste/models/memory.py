"""Which answers a fit uses once there are too many, so that late rounds stay as quick as early ones."""

import numpy as np

from moodloop.preference.taste.evidence import Evidence
from moodloop.preference.taste.pool import Rows


def recall(evidence: Evidence, count: int, rng: np.random.Generator) -> Rows:
    """Return up to `count` ascending indexes: half of them likes if possible, and recent ones more often."""
    age = evidence.rounds.max() - evidence.rounds
    order = np.argsort(rng.exponential(size=len(evidence)) * np.sqrt(age + 0.01))
    likes, others = order[evidence.liked[order]], order[~evidence.liked[order]]
    likes = likes[: max(count // 2, count - len(others))]
    return np.sort(np.concatenate([likes, others[: count - len(likes)]]))
