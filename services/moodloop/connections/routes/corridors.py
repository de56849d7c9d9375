"""The few hundred designs from which a path is chosen."""

import numpy as np

from moodloop.connections.routes.coordinates import smallest
from moodloop.connections.routes.terrain import Terrain, partners
from moodloop.likeness.pool import Floats, Rows

_REGION = 6000
_STATIONS = 7
_MOST_PINNED = 75
_BRIDGED = 4
_CHOICE = 5


class Corridor:
    """It takes one pass over the catalog, and then keeps to the region between the ends."""

    def __init__(self, terrain: Terrain, first: int, last: int) -> None:
        self._terrain = terrain = terrain.without([first, last])
        self._ends = first, last
        self.line = self._between(first, last, _STATIONS)
        self._region = self._region_around(self.line)

    def around(self, stations: Floats, count: int) -> Rows:
        """Return up to `count` designs, of which each of S × D points has about as many of its nearest."""
        near = self._nearest(self._region, stations, count * _CHOICE if self._terrain.is_choosy else count)
        if len(near) <= count:
            return near
        return np.union1d(near[: count // 2], self._terrain.best(near, count // 2))

    def pinned(self) -> Rows:
        """Return where pins lead from the ends, designs to come back from there by, and the nearest other pins."""
        terrain, is_open = self._terrain, self._terrain.allowed.copy()
        is_open[list(self._ends)] = True
        pins = terrain.pins[is_open[terrain.pins].all(axis=1)]
        detours = terrain.squares(self.line, pins.ravel()).min(axis=0).reshape(-1, 2).sum(axis=1)
        found, ways_back = [pins[smallest(detours, _MOST_PINNED)].ravel()], []
        for end, other in (self._ends, self._ends[::-1]):
            found.append(reached := _reached(pins, end))
            ways_back += [self._between(row, other, _BRIDGED) for row in reached[:_BRIDGED]]
        if ways_back:
            stations = np.concatenate(ways_back)
            found.append(self._nearest(self._region_around(stations), stations, 2 * _MOST_PINNED))
        return np.concatenate(found)

    def _between(self, first: int, last: int, count: int) -> Floats:
        start, end = self._terrain.coordinates.points[[first, last]]
        return np.linspace(start, end, count + 2, dtype=np.float32)[1:-1]

    def _region_around(self, stations: Floats) -> Rows:
        allowed = self._terrain.allowed
        if np.count_nonzero(allowed) <= _REGION:
            return np.flatnonzero(allowed)
        squares = np.where(allowed, self._terrain.squares(stations), np.inf)
        return np.unique(smallest(squares, 2 * _REGION // len(stations)))

    def _nearest(self, region: Rows, stations: Floats, count: int) -> Rows:
        if len(region) <= count:
            return region
        squares = self._terrain.squares(stations, region)
        nearest = smallest(squares, count)
        in_turn = np.take_along_axis(nearest, np.take_along_axis(squares, nearest, 1).argsort(axis=1), 1).T.ravel()
        return region[in_turn[np.sort(np.unique(in_turn, return_index=True)[1])[:count]]]


def _reached(pins: Rows, start: int) -> Rows:
    """Return the designs that chains of pins lead to, those of the fewest hops first."""
    reached = frontier = np.array([start])
    while len(frontier):
        frontier = np.setdiff1d(partners(pins, frontier), reached)[: _MOST_PINNED - len(reached)]
        reached = np.concatenate([reached, frontier])
    return reached[1:]
