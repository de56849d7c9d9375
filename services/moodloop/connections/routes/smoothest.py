"""The default path: an exact length, no repeat, and the smallest worst hop that we can find.

Each aspect has its own worst hop, and the path minimizes their weighted mean. "Worst" is a high power of the hops,
summed, which also keeps the other hops small and even.
"""

from collections.abc import Sequence

import numpy as np

from moodloop.connections.routes.chains import cheapest_chain
from moodloop.connections.routes.colors import differences, mottling
from moodloop.connections.routes.copies import COMPARED
from moodloop.connections.routes.corridors import Corridor
from moodloop.connections.routes.terrain import Terrain, among
from moodloop.likeness.distances import distance
from moodloop.likeness.duplicates import near_duplicates
from moodloop.likeness.pool import Floats, Rows

_POWER = 8
_CANDIDATES = 220
_SEARCHES = 3
_SMALLEST_STEP = 2.0
_SMALLEST_HOP = 0.15
_PLAINNESS = 0.3
_DEAREST_HOP, _COPY = 1e9, 1e12
# How many times worse the worst hop may get for a curator's connection: one at an end, and one along the way.
# Any two designs are much the same distance apart, so a little more would let one pin draw every path to it.
_FOR_A_PIN_AT_AN_END, _FOR_A_PIN = 2.0, 1.1
# A pin at an end is also worth hops of up to this length, however close the ends are.
_LOOSE_HOP = 0.7
# How many times longer a hop seems if it leads to the least liked candidate, and not the most.
_AGAINST_TASTE = 1.5


def smoothest_path(terrain: Terrain, first: int, last: int, length: int, earlier: Sequence[int] = ()) -> list[int]:
    """Return `length` designs, passing none of `earlier`, and no near-duplicates unless there is nothing else."""
    terrain = terrain.without(earlier)
    corridor, count = Corridor(terrain, first, last), max(_CANDIDATES, 4 * length)
    path, stations = np.array([first, last]), corridor.line
    for _ in range(_SEARCHES):
        choice = _Choice(terrain, np.union1d(path, corridor.around(stations, count)), path, length, earlier)
        path = choice.smoothest()
        # The best way bends away from the line, and better designs may lie along the bend.
        points = terrain.coordinates.points[path]
        stations = (points[:-1] + points[1:]) / 2
    if len(terrain.pins):
        path = _Choice(terrain, np.union1d(choice.rows, corridor.pinned()), path, length, earlier).curated()
    return path.tolist()


class _Choice:
    """Candidates (ascending rows), and the best path among them so far, which at first is only its ends."""

    def __init__(self, terrain: Terrain, rows: Rows, path: Rows, length: int, earlier: Sequence[int]) -> None:
        self.rows, self._terrain, self._length = rows, terrain, length
        self._chain: Rows = np.searchsorted(rows, path)
        pool, aspects = terrain.pool, terrain.table.take(rows, aspects={*COMPARED, *terrain.weights, "palette"})
        self._weights = np.array(list(terrain.weights.values()), np.float32)
        hops = [
            self._steps(aspects[n]) if n == "tone" else distance(pool, n, aspects, aspects) for n in terrain.weights
        ]
        if terrain.is_gradient:
            # Black and white stripes have the mean color of gray, but are no step in a gradient.
            hops.append(np.broadcast_to(mottling(aspects["palette"]) * (rows != path[-1]), hops[0].shape))
            self._weights = np.append(self._weights, np.float32(_PLAINNESS))
        self._powers = np.square(np.square(np.square(np.stack(hops, dtype=np.float32).clip(0.01, 100))))
        if terrain.favor:
            chances = terrain.favor(rows)
            self._powers *= (_AGAINST_TASTE ** (_POWER * (1 - chances / chances.max(initial=1e-9)))).astype("f4")
        self._clashes = _COPY * (near_duplicates(pool, aspects, aspects) & ~among(terrain.pins, rows))
        np.fill_diagonal(self._clashes, np.inf)
        seen = terrain.table.take(np.array(earlier, np.intp), aspects=COMPARED)
        self._tolls = np.where(among(terrain.bans, rows), np.inf, _COPY * near_duplicates(pool, aspects, seen).any(1))
        self._tolls[:, self._chain[-1]] = np.where(np.isinf(self._tolls[:, self._chain[-1]]), np.inf, 0)

    def smoothest(self) -> Rows:
        # Weighing each aspect by its present worst hop lowers their mean, but only to the nearest low (majorization).
        # So a second start keeps an aspect in which the ends are alike from being given up for the others.
        direct = self._worst(self._chain[[0, -1]])
        starts = [direct, np.ones_like(direct)] if len(self._chain) < self._length else [self._worst(self._chain)]
        chains = [self._cheapest(self._costs(worst / worst.max())) for worst in starts]
        chains += [self._cheapest(self._costs(self._worst(chain))) for chain in chains]
        self._chain = min(chains, key=lambda chain: float(self._weights @ self._worst(chain)))
        return self.rows[self._chain]

    def curated(self) -> Rows:
        """Return the path if each pinned hop is free, and earns what a much worse hop elsewhere would cost."""
        worst = np.maximum(self._worst(self._chain), self._weights @ self._worst(self._chain))
        costs = self._costs(worst)
        loose = self._weights @ (_LOOSE_HOP**_POWER / worst ** (_POWER - 1))
        total = costs[self._chain[:-1], self._chain[1:]].clip(max=_DEAREST_HOP).sum()
        rewards = np.full(costs.shape, total * (_FOR_A_PIN**_POWER - 1))
        ends = self._chain[[0, -1]]
        rewards[ends] = rewards[:, ends] = max(total * _FOR_A_PIN_AT_AN_END**_POWER, (self._length - 2) * loose)
        return self.rows[self._cheapest(np.where(among(self._terrain.pins, self.rows), -rewards, costs))]

    def _steps(self, tones: Floats) -> Floats:
        """Return ΔE2000 in even steps from end to end."""
        found = differences(tones)
        return found / max(found[self._chain[0], self._chain[-1]] / (self._length - 1), _SMALLEST_STEP)

    def _worst(self, chain: Rows) -> Floats:
        return (self._powers[:, chain[:-1], chain[1:]].sum(axis=1) ** (1 / _POWER)).clip(_SMALLEST_HOP)

    def _costs(self, worst: Floats) -> Floats:
        return np.tensordot(self._weights / worst ** (_POWER - 1), self._powers, 1).clip(max=_DEAREST_HOP) + self._tolls

    def _cheapest(self, costs: Floats) -> Rows:
        return np.array(cheapest_chain(costs, self._clashes, self._chain[0], self._chain[-1], self._length))
