"""A layout seen at each level of zoom."""

import io
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from moodloop.connections.atlas.layout import Layout
from moodloop.likeness.pool import Rows
from moodloop.vectors import find_sorted

HIGHEST_LEVEL = 16
_OVERVIEW_SIDE = 400
_NOBODY = np.iinfo(np.int32).max


@dataclass(frozen=True)
class Level:
    """Both are rows × columns of squares."""

    leaders: NDArray[np.int32]
    """The place in the layout of the design that stands for the square, wherever `counts` is not 0."""
    counts: NDArray[np.int32]


class Chart:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        leaders = np.full(layout.size[::-1], _NOBODY, np.int32)
        leaders[tuple(layout.cells.T[::-1])] = np.arange(len(layout))
        self.levels = [Level(leaders, (leaders < _NOBODY).astype(np.int32))]
        for _ in range(HIGHEST_LEVEL):
            leaders, counts = _fours(self.levels[-1].leaders, _NOBODY), _fours(self.levels[-1].counts, 0)
            self.levels.append(Level(leaders.min(axis=0), counts.sum(axis=0, dtype=np.int32)))
        self.overview_level = next(
            n for n, level in enumerate(self.levels) if max(level.counts.shape) <= _OVERVIEW_SIDE
        )
        self._by_id = np.argsort(layout.ids)
        self._sorted_ids = layout.ids[self._by_id]

    def region(self, level: int, column: int, row: int, columns: int, rows: int) -> tuple[Rows, Rows]:
        """Return the leaders of the squares that have any design, and how many each stands for."""
        box = np.s_[max(row, 0) : max(row + rows, 0), max(column, 0) : max(column + columns, 0)]
        counts = self.levels[level].counts[box]
        return self.levels[level].leaders[box][counts > 0], counts[counts > 0]

    def find(self, ids: NDArray[np.uint64]) -> Rows:
        """Return the places in the layout of those that it has."""
        found = find_sorted(self._sorted_ids, ids)
        return self._by_id[found[found >= 0]]

    @cached_property
    def overview(self) -> bytes:
        if not len(self.layout):
            return b""
        counts = self.levels[self.overview_level].counts
        squares = np.ravel_multi_index(tuple(self.layout.cells.T[::-1] >> self.overview_level), counts.shape)
        sums = (np.bincount(squares, channel, counts.size).reshape(counts.shape) for channel in self.layout.colors.T)
        pixels = np.dstack([*(part / np.maximum(counts, 1) for part in sums), 255 * counts / 4**self.overview_level])
        file = io.BytesIO()
        Image.fromarray(np.ceil(pixels).astype(np.uint8)).save(file, "PNG")
        return file.getvalue()


def _fours(grid: NDArray[np.int32], blank: int) -> NDArray[np.int32]:
    """Return the four corners of each 2×2 square, as 4 × rows × columns."""
    even = np.pad(grid, [(0, side % 2) for side in grid.shape], constant_values=blank)
    return np.stack([even[row::2, column::2] for row in (0, 1) for column in (0, 1)])
