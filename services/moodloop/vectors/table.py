"""A catalog's vectors as one table."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from moodloop.vectors.shards import Shard, merge


class VectorTable:
    """Rows are in the order of their ids, so a seeded session does not depend on the order of ingest."""

    def __init__(self, shards: Sequence[Shard]) -> None:
        merged = merge(shards)
        self.ids = merged.ids
        self.aspects = {name: rows.astype(np.float32) for name, rows in merged.aspects.items()}

    def __len__(self) -> int:
        return len(self.ids)

    def rows_of(self, ids: NDArray[np.uint64]) -> NDArray[np.intp]:
        """Return each id's row, or -1 where it has none."""
        if not len(self):
            return np.full(len(ids), -1)
        rows = np.minimum(np.searchsorted(self.ids, ids), len(self) - 1)
        return np.where(self.ids[rows] == ids, rows, -1)

    def take(self, rows: NDArray[np.intp]) -> dict[str, NDArray[np.float32]]:
        return {name: vectors[rows] for name, vectors in self.aspects.items()}
