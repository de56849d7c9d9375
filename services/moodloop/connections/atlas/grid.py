"""Gives each point a cell of its own, near where it was.

Blanks are put where points are sparsest, until there is a point or a blank for every cell, and then both
are dealt to the cells by halving, as in Hilasaca and others' DGrid. So gaps stay, and crowds spread out.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter, minimum_filter

from moodloop.likeness.pool import Floats

Cells: TypeAlias = NDArray[np.int32]
"""N×2: a column and a row for each design."""

WIDE = 1.6
"""A map's width ÷ its height, to suit a screen."""
_ROOM_INSIDE = 0.06
_SWEEPS = 24


def to_cells(points: Floats) -> Cells:
    """Return distinct cells for N×2 points."""
    # A handful of designs should sit together, and a large map can afford seas.
    filled = np.interp(np.log10(len(points)), [1, 3], [0.9, 0.52])
    height = max(1, round(np.sqrt(len(points) / filled / WIDE)))
    size = np.array([max(round(len(points) / filled / height), -(-len(points) // height)), height])
    cells = np.indices(tuple(size), np.int32).reshape(2, -1).T
    rng = np.random.default_rng(0)
    low, high = np.quantile(points, [0.001, 0.999], axis=0)
    within = np.where(high > low, (points - low) / np.maximum(high - low, 1e-12), 0.5)
    spread = np.clip((0.02 + 0.96 * within) * (size - 1) + rng.uniform(-0.1, 0.1, points.shape), 0, size - 1)
    everything = np.concatenate([spread, cells[_blanks(spread, size)]])
    return cells[_deal(_evened(everything, cells), cells)[: len(points)]]


def _blurred(points: Floats, size: Cells, reach: float) -> Floats:
    flat = np.ravel_multi_index(tuple(np.rint(points).astype(np.intp).T), tuple(size))
    return gaussian_filter(np.bincount(flat, minlength=size.prod()).reshape(size).astype(np.float32), reach)


def _blanks(points: Floats, size: Cells) -> NDArray[np.intp]:
    """Return the seas between clusters, and then ponds inside them, which leave room for newcomers."""
    fine, broad = (_blurred(points, size, reach) for reach in (1, max(1.5, size[0] / 120)))
    by_density, spare = np.argsort(broad, axis=None, kind="stable"), size.prod() - len(points)
    seas, land = np.split(by_density, [max(0, spare - int(_ROOM_INSIDE * len(points)))])
    above_low = (fine / (minimum_filter(fine, 7) + 1e-6)).ravel()
    return np.concatenate([seas, land[np.argsort(above_low[land])[: spare - len(seas)]]])


def _evened(points: Floats, cells: Cells) -> Floats:
    """Spread points like the cells by sliced optimal transport. Halving alone would tear clusters along its cuts."""
    points = points.astype(np.float32)
    for angle in np.arange(_SWEEPS) * np.pi * (3 - np.sqrt(5)) / 2:
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]], np.float32)
        along, wanted = turn.T @ points.T, np.sort(turn.T @ cells.T.astype(np.float32))
        np.put_along_axis(along, np.argsort(along), wanted, axis=1)
        points = (turn @ along).T
    return points


def _deal(points: Floats, cells: Cells) -> NDArray[np.intp]:
    """Return each point's cell. Both are halved across and down in turn, all parts at once."""
    count, span = len(points), 4.0 * (cells.max() + 2)
    orders = [np.arange(count), np.arange(count)]
    for depth in range(count.bit_length()):
        parts, axis = (np.arange(count) << depth) // count, depth % 2
        for order, places in zip(orders, (points, cells), strict=True):
            order[:] = order[np.argsort(parts * span + places[order, axis] + places[order, 1 - axis] / span)]
    dealt = np.empty(count, np.intp)
    dealt[orders[0]] = orders[1]
    return dealt
