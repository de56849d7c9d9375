"""A list of shards as one table. The vectors stay in the mapped files until they are asked for."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from moodloop.vectors.index import squared_distances
from moodloop.vectors.shards import Shard

Rows = NDArray[np.integer[Any]]

TEXT = "text"
"""The aspect that only some catalogs have."""
_SEARCHED_ROWS = 500


class VectorTable:
    """A later shard overrides an earlier one.

    Rows are in the order of their ids. Those are hashes, so any run of rows is a fair sample, and a seeded
    session does not depend on the order of ingest.
    """

    def __init__(self, shards: Sequence[Shard]) -> None:
        self._shards = shards
        events = np.concatenate([np.empty(0, np.uint64), *(p for s in shards for p in (s.removed, s.ids))])
        ids, from_end = np.unique(events[::-1], return_index=True)
        last = len(events) - 1 - from_end
        ends = np.cumsum([len(shard.removed) + len(shard.ids) for shard in shards], dtype=np.int64)
        holders = np.searchsorted(ends, last, "right")
        places = last - (ends - [len(shard.ids) for shard in shards])[holders]
        live = places >= 0
        self.ids, self._removed = ids[live], ids[~live]
        self._holders, self._places = holders[live].astype(np.int32), places[live].astype(np.int32)
        self._widths = {name: rows.shape[1] for shard in shards for name, rows in shard.aspects.items()}
        if any(len(shard.ids) and TEXT not in shard.aspects for shard in shards):
            self._widths.pop(TEXT, None)

    def __len__(self) -> int:
        return len(self.ids)

    def rows_of(self, ids: NDArray[np.uint64]) -> Rows:
        """Return each id's row, or -1 where it has none."""
        return find_sorted(self.ids, ids)

    def take(
        self, rows: Rows, dtype: DTypeLike = np.float32, aspects: Iterable[str] | None = None
    ) -> dict[str, NDArray[Any]]:
        """Return those of the aspects that the table has. By default they are the ones that every catalog has."""
        names = [name for name in self._widths if name != TEXT] if aspects is None else aspects
        taken = {name: np.empty((len(rows), self._widths[name]), dtype) for name in names if name in self._widths}
        holders = self._holders[rows]
        for holder in np.unique(holders):
            chosen = np.flatnonzero(holders == holder)
            places = self._places[rows[chosen]]
            for name, vectors in taken.items():
                vectors[chosen] = self._shards[holder].aspects[name][places]
        return taken

    def merged(self, *, text: bool = True) -> Shard:
        """Return one shard with the same effect as all of these."""
        vectors = self.take(np.arange(len(self)), np.float16, self._widths if text else None) if len(self) else {}
        return Shard(self.ids, vectors, self._removed)

    def near(self, aspect: str, queries: NDArray[Any], count: int) -> list[Rows]:
        """For each of Q × D queries, return about the `count` nearest rows, nearest first."""
        indexes = [(shard, shard.indexes[aspect]) for shard in self._shards if aspect in shard.indexes]
        lists = [(shard, index, center) for shard, index in indexes for center in range(len(index.centers))]
        centers = np.concatenate([queries[:0], *(index.centers for _, index in indexes)])
        plain = [shard for shard in self._shards if len(shard.ids) and aspect not in shard.indexes]
        plain_ids = np.concatenate([self.ids[:0], *(shard.ids for shard in plain)])
        to_plain = squared_distances(queries, np.concatenate([queries[:0], *(s.aspects[aspect] for s in plain)]))
        found = []
        for query, to_centers, distances in zip(queries, squared_distances(queries, centers), to_plain, strict=True):
            ids, squares, searched = [plain_ids], [distances], 0
            for shard, index, center in (lists[place] for place in np.argsort(to_centers)):
                members = index.members(center)[:_SEARCHED_ROWS]
                ids.append(shard.ids[members])
                squares.append(squared_distances(query[None], shard.aspects[aspect][members])[0])
                if (searched := searched + len(members)) >= _SEARCHED_ROWS:
                    break
            rows = self.rows_of(np.concatenate(ids)[np.argsort(np.concatenate(squares))[:count]])
            found.append(rows[rows >= 0])
        return found


def find_sorted(ordered: NDArray[np.uint64], ids: NDArray[np.uint64]) -> Rows:
    """Return each id's position, or -1 where it is absent."""
    if not len(ordered):
        return np.full(len(ids), -1)
    places = np.minimum(np.searchsorted(ordered, ids), len(ordered) - 1)
    return np.where(ordered[places] == ids, places, -1)
