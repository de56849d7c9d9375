"""The linear and shortest paths of The Henry Ford's Connections table, by `look` or by `dominant` color."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from moodloop.connections.routes.coordinates import batches, principal_axes, smallest
from moodloop.connections.routes.terrain import NoPath, Terrain, partners
from moodloop.likeness.pool import Flags, Floats, Pool, Rows
from moodloop.vectors import VectorTable, squared_distances

_KEPT_FOR_A_STEP = 16
_NEXT_TO_NOTHING = 1e-6


def dominant_colors(table: VectorTable) -> tuple[Floats, Flags]:
    """Return each row's dominant color, and whether it has one."""
    colors = table.take(np.arange(len(table)), aspects=["dominant"])["dominant"]
    return colors, np.count_nonzero(colors, axis=1) > 0


def linear_path(terrain: Terrain, first: int, last: int, length: int, dimensions: int) -> list[int]:
    """Return the nearest design to each of even steps along a line, in so many principal components, or in all."""
    [aspect] = terrain.weights
    rows = np.union1d(np.flatnonzero(terrain.allowed), [first, last])
    basis = None
    if dimensions:
        sample = Pool(terrain.table.take(rows[:2000], aspects=[aspect]))
        basis = principal_axes(sample, aspect, dimensions)[1]

    def points(rows: Rows) -> Floats:
        vectors = terrain.table.take(rows, aspects=[aspect])[aspect]
        return vectors if basis is None else vectors @ basis

    start, end = points(np.array([first, last]))
    steps = start + np.linspace(0, 1, length, dtype=np.float32)[1:-1, None] * (end - start)
    # The runners-up stand in where the nearest is banned.
    found: list[dict[str, np.ndarray]] = []
    for part in batches(rows):
        squares = squared_distances(steps, points(part))
        nearest = smallest(squares, _KEPT_FOR_A_STEP)
        found.append({"rows": part[nearest], "squares": np.take_along_axis(squares, nearest, axis=1)})
    near, squares = (np.hstack([part[name] for part in found]) for name in ("rows", "squares"))
    path = [first]
    for step, choices in enumerate(np.take_along_axis(near, squares.argsort(axis=1), axis=1), 1):
        choices = choices[~np.isin(choices, partners(terrain.bans, [path[-1], last][: 1 + (step == len(steps))]))]
        if not len(choices):
            raise NoPath
        path.append(int(choices[0]))
    if last in partners(terrain.bans, path[-1:]):
        raise NoPath
    return [*path, last]


def color_neighbors(table: VectorTable, count: int) -> tuple[Rows, Floats]:
    """Return each row's nearest by dominant color, and how far they are, as N × `count`."""
    colors, is_vivid = dominant_colors(table)
    rows = np.flatnonzero(is_vivid)
    neighbors, lengths = np.zeros((len(table), count), np.intp), np.full((len(table), count), np.inf)
    lengths[rows], places = KDTree(colors[rows]).query(colors[rows], range(2, count + 2))
    neighbors[rows] = rows.take(places, mode="clip")
    return neighbors, lengths


def shortest_path(terrain: Terrain, first: int, last: int, neighbors: Rows, lengths: Floats) -> list[int]:
    """Return the shortest path over N × k neighbors, in either direction. Pinned hops join them, at no length."""
    size = len(neighbors)
    is_open = terrain.allowed.copy()
    is_open[[first, last]] = True
    edges = np.column_stack([np.repeat(np.arange(size), neighbors.shape[1]), neighbors.ravel()])
    curated = np.concatenate([terrain.bans, terrain.pins])
    is_computed = ~np.isin(edges @ [size, 1], np.concatenate([curated @ [size, 1], curated @ [1, size]]))
    edges = np.concatenate([edges[is_computed], terrain.pins])
    weights = np.concatenate([lengths.ravel()[is_computed], np.zeros(len(terrain.pins))]) + _NEXT_TO_NOTHING
    kept = is_open[edges].all(axis=1) & np.isfinite(weights)
    graph = csr_array((weights[kept], tuple(edges[kept].T.astype(np.int32))), (size, size))
    toward_last = dijkstra(graph, directed=False, indices=last, return_predecessors=True)[1]
    if toward_last[first] < 0:
        raise NoPath
    path = [first]
    while path[-1] != last:
        path.append(int(toward_last[path[-1]]))
    return path
