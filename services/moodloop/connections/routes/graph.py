"""Each design's nearest neighbors by look: built once, and then patched as the catalog changes."""

from dataclasses import dataclass

import numpy as np

from moodloop.connections.routes.coordinates import smallest
from moodloop.connections.routes.lineage import Lineage
from moodloop.connections.routes.neighborhoods import neighborhoods
from moodloop.likeness.pool import Floats, Rows
from moodloop.vectors import VectorTable, squared_distances

_EXACT_UP_TO = 12_000
_SHORTLIST = 64
_MOST_PATCHED = 0.1


@dataclass(frozen=True, eq=False)
class NeighborGraph:
    lineage: Lineage
    neighbors: Rows
    """N × k, in no order."""
    lengths: Floats
    """N × k, and infinite where a catalog is too small to have k neighbors."""

    @classmethod
    def of(cls, table: VectorTable, count: int) -> "NeighborGraph":
        shape = (len(table), count)
        graph = cls(Lineage.of(table), np.zeros(shape, np.int32), np.full(shape, np.inf, np.float32))
        looks = _looks(table, np.arange(len(table)))
        for members, others in neighborhoods(looks, _EXACT_UP_TO):
            near = looks if len(others) == len(looks) else looks[others]
            graph._link(members, others, squared_distances(looks[members], near))
        return graph

    @property
    def size(self) -> int:
        return self.neighbors.nbytes + self.lengths.nbytes

    def following(self, table: VectorTable) -> "NeighborGraph":
        """Return the graph of a later table, looking again only from new designs and those that lost a neighbor."""
        lineage = Lineage.of(table)
        before = lineage.rows_in(self.lineage)
        after = np.full(len(self.neighbors), -1, np.int32)
        after[before[before >= 0]] = np.flatnonzero(before >= 0)
        graph = NeighborGraph(lineage, after[self.neighbors.take(before, axis=0)], self.lengths.take(before, axis=0))
        is_open = before < 0
        is_open[np.flatnonzero(graph.neighbors < 0) // self.neighbors.shape[1]] = True
        rows = np.flatnonzero(is_open)
        if len(rows) > _MOST_PATCHED * len(table):
            return self.of(table, self.neighbors.shape[1])
        looks = _looks(table, rows)
        if len(table) <= _EXACT_UP_TO:
            shortlists: list[Rows] = [np.arange(len(table))] * len(rows)
            squares = list(squared_distances(looks, _looks(table, np.arange(len(table)))))
        else:
            shortlists = [np.unique(others) for others in table.near("look", looks, _SHORTLIST)]
            squares = [squared_distances(a[None], _looks(table, b))[0] for a, b in zip(looks, shortlists, strict=True)]
        for row, others, to_others in zip(rows.tolist(), shortlists, squares, strict=True):
            graph._link(np.array([row]), others, to_others[None])
            if before[row] < 0:
                graph._offer(row, others[~is_open[others]], np.sqrt(to_others[~is_open[others]]))
        return graph

    def _link(self, members: Rows, others: Rows, squares: Floats) -> None:
        squares[members[:, None] == others] = np.inf
        nearest = smallest(squares, self.neighbors.shape[1])
        self.neighbors[members], self.lengths[members] = members[:, None], np.inf
        self.neighbors[members, : nearest.shape[1]] = others[nearest]
        self.lengths[members, : nearest.shape[1]] = np.sqrt(np.take_along_axis(squares, nearest, axis=1))

    def _offer(self, row: int, others: Rows, lengths: Floats) -> None:
        """Put a new design in the place of the furthest neighbor of each of the others to which it is nearer."""
        furthest = self.lengths[others].argmax(axis=1)
        takes = lengths < self.lengths[others, furthest]
        self.neighbors[others[takes], furthest[takes]] = row
        self.lengths[others[takes], furthest[takes]] = lengths[takes]


def _looks(table: VectorTable, rows: Rows) -> Floats:
    return table.take(rows, aspects=["look"])["look"]
