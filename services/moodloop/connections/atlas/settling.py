"""Lets designs trade cells until each is among those most like it."""

import numpy as np
from scipy.sparse import csr_array

from moodloop.connections.atlas.grid import Cells
from moodloop.likeness.pool import Floats, Rows

_AROUND = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])
_STEPS = [(2, 0), (0, 2), (2, 1), (1, -2), (2, -1), (1, 2), (2, 2), (2, -2)]
_PASSES = 4
# Each trade is judged as if it were the only one, so only the best few are made at a time.
_TRADED = 0.15
_MARGIN = 2


def settled(cells: Cells, traits: Floats) -> Cells:
    """Return the same cells, dealt anew among nearby designs, which have N×D traits."""
    find, holders = _Finder(cells), np.arange(len(cells))
    around, held = find.means(), traits.copy()
    for turn in range(_PASSES):
        for step in np.array(_STEPS):
            # Alternate stripes across the step, so that no cell is in two trades.
            axis = np.abs(step).argmax()
            others = find.at(step)
            first = np.flatnonzero((others >= 0) & (cells[:, axis] // step[axis] % 2 == turn % 2))
            second, means = others[first], around @ held
            gains = np.einsum("nd,nd->n", held[second] - held[first], means[first] - means[second])
            pairs = np.stack([first, second])[:, gains > max(0, np.quantile(np.append(gains, 0), 1 - _TRADED))]
            holders[pairs], held[pairs] = holders[pairs[::-1]], held[pairs[::-1]]
    return cells[np.argsort(holders)]


def oddness(cells: Cells, traits: Floats) -> Floats:
    """Return how far each design is from the mean of those within two cells or so."""
    around = _Finder(cells).means()
    return np.linalg.norm(traits - around @ (around @ traits), axis=1)


class _Finder:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells + _MARGIN
        self._grid = np.full(self._cells.max(axis=0) + 1 + _MARGIN, -1, np.int32)
        self._grid[tuple(self._cells.T)] = np.arange(len(cells))

    def at(self, step: Rows) -> Rows:
        """Return the place in the list of the cell that is a step from each, or -1."""
        return self._grid[tuple((self._cells + step).T)]

    def means(self) -> csr_array:
        """Return the N×N matrix that averages over each cell's neighbors."""
        found = np.stack([self.at(step) for step in _AROUND], axis=1)
        counts = np.count_nonzero(found >= 0, axis=1)
        shares = np.repeat(1 / np.maximum(counts, 1), counts).astype(np.float32)
        return csr_array((shares, found[found >= 0], np.append(0, counts.cumsum())), shape=(len(found), len(found)))
