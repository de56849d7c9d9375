"""Paths whose ends are not all given."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from moodloop.connections.routes.colors import chroma
from moodloop.connections.routes.coordinates import smallest
from moodloop.connections.routes.smoothest import smoothest_path
from moodloop.connections.routes.terrain import NoPath, Terrain
from moodloop.likeness.distances import distance
from moodloop.likeness.pool import Floats, Rows

_SAMPLE = 400
_FAR_SHARE = 0.15
# The last hops to a far design are the roughest, so an open-ended leg turns away before them.
_LEG, _LEG_WALKED = 10, 6
_TRIES = (_LEG, 4, 2, 2, 2)
_LOOKING_BACK = 24


def far_from(terrain: Terrain, others: Sequence[int], rng: np.random.Generator) -> int:
    """Pick one of the allowed designs that are furthest from all the others, or any if there are no others."""
    rows: Rows = np.flatnonzero(terrain.without(others).allowed)
    if not len(rows):
        raise NoPath
    rows = rng.choice(rows, min(_SAMPLE, len(rows)), replace=False)
    if terrain.is_gradient:
        rows = rows[smallest(-chroma(terrain.table.take(rows, aspects=["tone"])["tone"]), len(rows) // 8 + 1)]
    if terrain.is_choosy:
        rows = terrain.best(rows, len(rows) // (2 if terrain.is_gradient else 10) + 1)
    if len(others):
        gaps = gaps_between(terrain, rows.tolist(), others[-_LOOKING_BACK:]).min(axis=1)
        rows = rows[smallest(-gaps, int(_FAR_SHARE * len(rows)) + 1)]
    return int(rng.choice(np.sort(rows)))


def gaps_between(terrain: Terrain, first: Sequence[int], second: Sequence[int]) -> Floats:
    """Return the distances in what the path goes by, where two designs taken at random are about 1 apart."""
    sides = [terrain.table.take(np.array(rows), aspects=list(terrain.weights)) for rows in (first, second)]
    return np.sum([weight * distance(terrain.pool, name, *sides) for name, weight in terrain.weights.items()], axis=0)


def split_length(terrain: Terrain, stops: Sequence[int], length: int) -> list[int]:
    """Return the length of each leg between two or three stops, in step with how far it goes."""
    if len(stops) == 2:
        return [length]
    before, after = gaps_between(terrain, stops[1:2], stops[::2])[0] + 1e-6
    hops = int(np.clip(round((length - 1) * before / (before + after)), 1, length - 2))
    return [hops + 1, length - hops]


def onward(terrain: Terrain, path: Sequence[int], count: int, rng: np.random.Generator) -> list[int]:
    """Return `count` more designs, heading away from those of the path."""
    longer = list(path)
    while len(longer) < len(path) + count:
        longer += next_leg(terrain, longer, rng)
    return longer[len(path) :][:count]


def next_leg(terrain: Terrain, path: Sequence[int], rng: np.random.Generator) -> list[int]:
    """Return one or more designs that follow the path's last, and that it has not had."""
    room = int(np.count_nonzero(terrain.without(path).allowed))
    for length in _TRIES:
        with suppress(NoPath):
            goal = far_from(terrain, path, rng)
            return smoothest_path(terrain, path[-1], goal, min(length, room + 1), path[:-1])[1 : _LEG_WALKED + 1]
    raise NoPath


def fan(terrain: Terrain, first: int, count: int, length: int, rng: np.random.Generator) -> list[list[int]]:
    """Return paths toward designs that are far from `first` and from each other. They share only `first`."""
    goals: list[int] = []
    for _ in range(count):
        goals.append(far_from(terrain, [*goals, first], rng))
    paths: list[list[int]] = []
    for goal in goals:
        taken = [row for path in paths for row in path[1:]]
        paths.append(smoothest_path(terrain.without(goals), first, goal, length, taken))
    return paths
