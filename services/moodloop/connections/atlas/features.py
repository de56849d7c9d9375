"""What the map goes by: look, color and shape in one vector."""

import numpy as np

from moodloop.likeness.distances import typical_distance
from moodloop.likeness.pool import Floats, Pool, Rows
from moodloop.vectors import VectorTable, squared_distances

_WEIGHTS = {"look": 1.0, "color": 0.9, "shape": 0.6}
_SAMPLE = 400
_PAIRS_AT_ONCE = 4_000_000


class Features:
    """Joins a table's aspects, each scaled by how far apart its designs usually are."""

    def __init__(self, table: VectorTable) -> None:
        self._table = table
        pool = Pool(table.take(np.arange(min(len(table), _SAMPLE)), aspects=_WEIGHTS))
        self._scales = {name: weight / typical_distance(pool, name) for name, weight in _WEIGHTS.items()}

    def of(self, rows: Rows) -> Floats:
        aspects = self._table.take(rows, aspects=_WEIGHTS)
        return np.hstack([scale * aspects[name] for name, scale in self._scales.items()])


def nearest(queries: Floats, among: Floats, count: int) -> tuple[Rows, Floats]:
    """Return the rows of each query's `count` nearest, nearest first, and the distances to them."""
    count, step = min(count, len(among)), max(1, _PAIRS_AT_ONCE // len(among))
    rows, distances = np.empty((len(queries), count), np.intp), np.empty((len(queries), count), np.float32)
    for start in range(0, len(queries), step):
        squares = squared_distances(queries[start : start + step], among)
        each = np.arange(len(squares))
        # For a few neighbors, this is several times as fast as a partition.
        for rank in range(count):
            rows[start : start + step, rank] = best = squares.argmin(axis=1)
            distances[start : start + step, rank] = np.sqrt(squares[each, best])
            squares[each, best] = np.inf
    return rows, distances
