"""Cuts the comparison of everything with everything down to pieces that grow in step with a catalog."""

from collections.abc import Iterator

import numpy as np

from moodloop.connections.routes.coordinates import batches, smallest
from moodloop.likeness.pool import Floats, Rows
from moodloop.vectors import squared_distances
from moodloop.vectors.index import find_centers

_CELLS_VISITED = 4
_MOST_MEMBERS = 512
_MOST_VISITORS = 3000


def neighborhoods(vectors: Floats, exact_up_to: int) -> Iterator[tuple[Rows, Rows]]:
    """Yield each of N × D vectors once, in groups, with the ascending rows among which their nearest should be.

    A row is a member of its nearest k-means cell, and visits a few of the next nearest.
    """
    rows = np.arange(len(vectors))
    if len(rows) <= exact_up_to:
        yield from ((members, rows) for members in _pieces(rows))
        return
    centers = find_centers(vectors)
    homes, visits = [], []
    for part in batches(rows):
        squares = squared_distances(vectors[part], centers)
        homes.append(squares.argmin(axis=1))
        visits.append(smallest(squares, _CELLS_VISITED))
    cells = (_by_cell(np.concatenate(chosen), len(centers)) for chosen in (homes, visits))
    for residents, visitors in zip(*cells, strict=True):
        for members in _pieces(residents):
            near = visitors
            if len(near) > _MOST_VISITORS:
                near = near[np.sort(np.random.default_rng(members[0]).choice(len(near), _MOST_VISITORS, False))]
            yield members, np.union1d(members, near)


def _by_cell(cells: Rows, count: int) -> list[Rows]:
    rows = np.argsort(cells.ravel(), kind="stable") // (cells.size // len(cells))
    return np.split(rows, np.cumsum(np.bincount(cells.ravel(), minlength=count))[:-1])


def _pieces(rows: Rows) -> Iterator[Rows]:
    return (rows[start : start + _MOST_MEMBERS] for start in range(0, len(rows), _MOST_MEMBERS))
