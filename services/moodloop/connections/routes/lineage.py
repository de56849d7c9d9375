"""Which rows of a catalog's table were in an earlier one, so that what was derived from them can be kept."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from moodloop.likeness.pool import Floats, Rows
from moodloop.vectors import VectorTable, find_sorted


@dataclass(frozen=True, eq=False)
class Lineage:
    ids: NDArray[np.uint64]
    tones: Floats
    """A design keeps its id when its image is replaced, and its tone gives that away."""

    @classmethod
    def of(cls, table: VectorTable) -> "Lineage":
        return cls(table.ids, table.take(np.arange(len(table)), np.float16, aspects=["tone"])["tone"].view(np.uint16))

    def rows_in(self, other: "Lineage") -> Rows:
        """Return where each of these designs is in the other table, or -1 if it is absent or has changed."""
        rows = find_sorted(other.ids, self.ids)
        return np.where((other.tones.take(rows, axis=0) == self.tones).all(axis=1), rows, -1)
