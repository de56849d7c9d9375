"""The cheapest chain of an exact length, by dynamic programming."""

import numpy as np

from moodloop.connections.routes.terrain import NoPath
from moodloop.likeness.pool import Floats


def cheapest_chain(costs: Floats, clashes: Floats, first: int, last: int, length: int) -> list[int]:
    """Return `length` of C places from `first` to `last`, with the least sum of C × C `costs` that we can find.

    Having two places anywhere in the chain costs `clashes` (C × C, infinite on the diagonal). Each place keeps only
    the best chain that reaches it, so this is exact unless that chain clashes with the best way on.
    """
    places = np.arange(len(costs))
    chains, totals = np.array([[first]]), np.zeros(1)
    barred = np.maximum(clashes[first], clashes[last])[None]
    for _ in range(length - 2):
        onward = costs[chains[:, -1]] + barred
        onward += totals[:, None]
        best = onward.argmin(axis=0)
        chains, totals = np.column_stack([chains[best], places]), onward[best, places]
        barred = np.maximum(barred[best], clashes)
    totals = totals + costs[chains[:, -1], last]
    if np.isinf(totals.min()):
        raise NoPath
    return [*chains[totals.argmin()].tolist(), last]
