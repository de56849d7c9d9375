"""All that a path is planned over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from moodloop.connections.routes.colors import mottling
from moodloop.connections.routes.coordinates import Coordinates, Weights, smallest
from moodloop.likeness.pool import Flags, Floats, Pool, Rows
from moodloop.vectors import VectorTable, find_sorted

_LOOK = {"look": 0.7, "color": 1.0, "shape": 0.2, "form": 0.65, "proportions": 0.2, "figure": 0.4}
# A little of the rest keeps the objects from jumping about while one aspect changes evenly.
_ALONE = {
    "color": {"tone": 1.8, "color": 1.0, "look": 0.3, "shape": 0.15, "figure": 0.2},
    "shape": {"shape": 0.7, "form": 0.4, "proportions": 0.15, "figure": 0.15, "look": 0.3, "color": 0.1},
    "texture": {"texture": 1.0, "look": 0.3, "color": 0.2},
}
WAYS = ("look", *_ALONE)


class NoPath(Exception):
    """Bans, or a graph in several pieces, leave no way."""


def path_weights(by: Weights) -> Weights:
    """Return how much each aspect counts on a path that goes by these of `WAYS`. They sum to 1."""
    weights = _ALONE.get(min(by)) if len(by) == 1 else None
    if not weights:
        names = {*_LOOK, *by} if "look" in by else by
        weights = {n: by.get("look", 0) * _LOOK.get(n, 0) + (n != "look") * by.get(n, 0) for n in sorted(names)}
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def _no_pairs() -> Rows:
    return np.empty((0, 2), np.intp)


@dataclass(frozen=True, eq=False)
class Terrain:
    """Designs are the table's rows."""

    table: VectorTable
    pool: Pool
    coordinates: Coordinates
    weights: Weights
    allowed: Flags
    """The designs that a path may pass."""
    pins: Rows = field(default_factory=_no_pairs)
    bans: Rows = field(default_factory=_no_pairs)
    """Both are P × 2."""
    favor: Callable[[Rows], Floats] | None = None
    """Gives designs' chances of being liked."""

    @property
    def is_gradient(self) -> bool:
        return "tone" in self.weights

    @property
    def is_choosy(self) -> bool:
        return self.is_gradient or self.favor is not None

    def best(self, rows: Rows, count: int) -> Rows:
        """Return those that are liked most, or else those of the plainest color, which a gradient needs."""
        faults = -self.favor(rows) if self.favor else mottling(self.table.take(rows, aspects=["palette"])["palette"])
        return rows[smallest(faults, count)]

    def without(self, rows: Sequence[int] | Rows) -> "Terrain":
        allowed = self.allowed.copy()
        allowed[np.asarray(rows, np.intp)] = False
        return replace(self, allowed=allowed)

    def squares(self, points: Floats, rows: Rows | slice = np.s_[:]) -> Floats:
        # A gradient's steps are a small share of a typical distance in tone, so its candidates must be close in that.
        weights = {**self.weights, "tone": 7 * self.weights["tone"]} if self.is_gradient else self.weights
        return self.coordinates.squares(self.pool, weights, points, rows)


def among(pairs: Rows, rows: Rows) -> Flags:
    """Return which of C ascending rows are paired with which, as a symmetric C × C."""
    places = find_sorted(rows.astype(np.uint64), pairs.ravel().astype(np.uint64)).reshape(-1, 2)
    first, second = places[(places >= 0).all(axis=1)].T
    paired = np.zeros((len(rows), len(rows)), bool)
    paired[first, second] = paired[second, first] = True
    return paired


def partners(pairs: Rows, rows: Sequence[int] | Rows) -> Rows:
    return pairs[:, ::-1][np.isin(pairs, rows)]
