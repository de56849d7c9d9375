"""Puts designs on a map without moving those that are there.

A newcomer takes a free cell near the design most like it. Many that have no such place, because they are
of a new kind or there is no room, become an island of their own. A first layout is the first island.
"""

import numpy as np
from numpy.typing import NDArray

from moodloop.connections.atlas.features import Features, nearest
from moodloop.connections.atlas.grid import WIDE, Cells, to_cells
from moodloop.connections.atlas.layout import Layout
from moodloop.connections.atlas.projection import Progress, project
from moodloop.connections.atlas.settling import oddness, settled
from moodloop.imaging.color import from_lab
from moodloop.likeness.pool import Flags, Rows
from moodloop.vectors import VectorTable

_SMALLEST_ISLAND = 12
_ABSORBED_SHARE = 0.4
_ANCHORS = 8000
_LOOKED_UP = 1000
_FELLOWS = 2000
_REACH = 16
_BATCH = 10_000


def extended(layout: Layout, table: VectorTable, progress: Progress = lambda _: None) -> Layout:
    """Return a layout of exactly the table's designs, in which those of `layout` keep their cells."""
    layout = layout[table.rows_of(layout.ids) >= 0]
    place_of = np.full(len(table), -1)
    place_of[table.rows_of(layout.ids)] = np.arange(len(layout))
    if not len(new := np.flatnonzero(place_of < 0)):
        return layout
    features = Features(table)
    if len(layout) and len(new) < max(_SMALLEST_ISLAND, _ABSORBED_SHARE * len(layout)):
        kin, is_strange = _kin(table, features, place_of >= 0, new, progress)
        wanted = layout.cells[place_of[kin]]
        taken = np.zeros(layout.size + 2 * _SMALLEST_ISLAND, bool)
        taken[tuple(layout.cells.T)] = True
        cells = np.full_like(wanted, -1)
        cells[~is_strange] = _take_free(taken, wanted[~is_strange], _REACH)
        if np.count_nonzero(homeless := cells[:, 0] < 0) < _SMALLEST_ISLAND:
            cells[homeless] = _take_free(taken, wanted[homeless], 2 * max(taken.shape))
        housed = cells[:, 0] >= 0
        layout, new = layout + _part(table, new[housed], cells[housed]), new[~housed]
    return layout + _island(table, features, new, layout.size, progress) if len(new) else layout


def _kin(table: VectorTable, features: Features, placed: Flags, new: Rows, progress: Progress) -> tuple[Rows, Flags]:
    """Return the placed design most like each newcomer, and which newcomers are of a kind that the map lacks."""
    anchors = np.flatnonzero(placed)
    if len(anchors) > _ANCHORS:
        found = np.concatenate(table.near("look", table.take(new[:_LOOKED_UP], aspects=["look"])["look"], 20))
        anchors = np.concatenate([anchors[:_ANCHORS], np.setdiff1d(found[placed[found]], anchors[:_ANCHORS])])
    known, fellows = features.of(anchors), features.of(new[:_FELLOWS])
    usual = np.quantile(nearest(known[:200], known, 2)[1][:, -1], 0.75)
    kin, is_strange = [], []
    for start in range(0, len(new), _BATCH):
        batch = features.of(new[start : start + _BATCH])
        rows, distances = nearest(batch, known, 1)
        to_fellows = nearest(batch, fellows, 4)[1][:, -1]
        kin.append(anchors[rows[:, 0]])
        is_strange.append(distances[:, 0] > np.maximum(usual, 1.1 * to_fellows))
        progress(0)
    return np.concatenate(kin), np.concatenate(is_strange)


def _take_free(taken: NDArray[np.bool_], wanted: Cells, reach: int) -> Cells:
    """Mark a free cell near each wanted one as taken, and return them: -1 where there is none within reach."""
    cells = np.full_like(wanted, -1)
    for place, (column, row) in enumerate(wanted.tolist()):
        for radius in (4 << step for step in range(reach.bit_length() - 2)):
            left, top = max(0, column - radius), max(0, row - radius)
            columns, rows = np.nonzero(~taken[left : column + radius + 1, top : row + radius + 1])
            if len(columns):
                best = np.argmin((left + columns - column) ** 2 + (top + rows - row) ** 2)
                cells[place] = left + columns[best], top + rows[best]
                taken[tuple(cells[place])] = True
                break
    return cells


def _island(table: VectorTable, features: Features, rows: Rows, mainland: Cells, progress: Progress) -> Layout:
    points, traits = project(features, rows, progress)
    cells = settled(to_cells(points), traits)
    typical_first = np.argsort(oddness(cells, traits), kind="stable")
    if mainland.any():
        size = cells.max(axis=0) + 1
        shore, middle = mainland + 2, np.maximum(mainland - size, 0) // 2
        corners = np.array([[shore[0], middle[1]], [middle[0], shore[1]]], np.int32)
        cells = cells + corners[(np.maximum(mainland, corners + size) / [WIDE, 1]).max(axis=1).argmin()]
    return _part(table, rows, cells)[typical_first]


def _part(table: VectorTable, rows: Rows, cells: Cells) -> Layout:
    colors = from_lab(table.take(rows, aspects=["tone"])["tone"]) if len(rows) else Layout.empty().colors
    return Layout(table.ids[rows], cells, colors)
