"""The default method: the likeliest designs, and a few that explore."""

from moodloop.preference.taste import reasons
from moodloop.preference.taste.methods.draft import Draft


def balanced(draft: Draft, count: int) -> None:
    for _ in range(max(count - 2, 1) if len(draft.evidence.likes) else 0):
        draft.add(draft.best_free(draft.chances), reasons.LIKELY)
    order = draft.rng.permutation(len(draft.candidates))
    while len(draft.picks) < count:
        draft.add(draft.first_free(order), reasons.DIFFERENT)
