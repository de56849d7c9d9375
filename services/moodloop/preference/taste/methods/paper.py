"""The proposal methods of Quanz and others (2020). Each adds `count` picks to a draft."""

from itertools import cycle, islice

import numpy as np

from moodloop.preference.taste.methods import reasons
from moodloop.preference.taste.methods.draft import Draft
from moodloop.preference.taste.models.paper import EMBEDDINGS
from moodloop.vectors import squared_distances

_COMMITTEE = 5
_COMMITTEE_SHARE = 0.75


def rand(draft: Draft, count: int) -> None:
    """RAND with rejection: draw designs at random, and accept each with its chance of a like."""
    # An exponential race has the distribution of rejection sampling, and ends however low the chances are.
    arrivals = draft.rng.exponential(size=len(draft.pool)) / np.maximum(draft.chances, 1e-12)
    for _ in range(count):
        draft.add_best(-arrivals, reasons.RANDOM)


def exploit(draft: Draft, count: int) -> None:
    """EXPLOIT: the highest chances."""
    if not len(draft.evidence.favored):
        return rand(draft, count)
    for _ in range(count):
        draft.add_best(draft.chances, reasons.LIKELY)
    return None


def thompson(draft: Draft, count: int) -> None:
    """THOMPSON: in turn, the best of each of 5 models, each fitted on a random 75% of the feedback."""
    evidence = draft.evidence
    if not len(evidence.favored):
        return rand(draft, count)
    opinions = []
    for _ in range(min(count, _COMMITTEE)):
        kept = np.sort(draft.rng.permutation(len(evidence))[: round(_COMMITTEE_SHARE * len(evidence))])
        member = draft.taste.fit(draft.pool, evidence.subset(kept), draft.rng)
        opinions.append(member.pool_chances(np.arange(len(draft.pool))))
    for chances in islice(cycle(opinions), count):
        draft.add_best(chances, reasons.HUNCH)
    return None


def nearest_neighbors(draft: Draft, count: int) -> None:
    """NN: the nearest neighbors of liked designs, taking the embeddings in turn and the likes at random."""
    if not len(draft.evidence.favored):
        return rand(draft, count)
    likes = np.resize(draft.rng.permutation(draft.evidence.favored), count)
    for turn, name in enumerate(EMBEDDINGS):
        asked = likes[turn :: len(EMBEDDINGS)]
        vectors = np.asarray(draft.pool.aspects[name], np.float32)
        squares = squared_distances(draft.evidence.aspects[name][asked], vectors)
        for like, distances in zip(asked, squares, strict=True):
            draft.add_best(-distances, reasons.resembles(name, draft.evidence, like), int(like))
    return None


def everything(draft: Draft, count: int) -> None:
    """EVERYTHING: of 18, 1 by EXPLOIT, 9 by THOMPSON, 4 by NN and 4 by RAND. Other counts are in scale."""
    ends = np.round(np.cumsum([0, 1, 9, 4, 4]) * count / 18).astype(int)
    for method, share in zip((exploit, thompson, nearest_neighbors, rand), np.diff(ends), strict=True):
        method(draft, int(share))
