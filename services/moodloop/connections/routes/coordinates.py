"""A whole catalog in few dimensions, so that one pass over it can pick the candidates for a search or a path."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from moodloop.connections.routes.lineage import Lineage
from moodloop.likeness.distances import typical_distance
from moodloop.likeness.pool import Aspects, Floats, Pool, Rows, count_designs
from moodloop.vectors import VectorTable

Weights = Mapping[str, float]
"""How much each aspect counts."""

_DIMENSIONS = {
    "look": 48,
    "color": 16,
    "shape": 16,
    "form": 14,
    "figure": 12,
    "texture": 10,
    "tone": 3,
    "proportions": 1,
}
_SAMPLE = 2000
_BATCH = 8192
# What two designs have outside the kept dimensions is unrelated if they are far apart, and alike if they are near.
_REST_COUNTED = 0.5


def batches(rows: Rows) -> Iterator[Rows]:
    return (rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH))


def principal_axes(pool: Pool, aspect: str, count: int) -> tuple[Floats, Floats]:
    """Return the aspect's center, and D × `count` orthonormal columns with the most variance first."""
    sample = pool.vectors(aspect, pool.sample(_SAMPLE))
    center = sample.mean(axis=0)
    return center, np.linalg.eigh((sample - center).T @ (sample - center))[1][:, ::-1][:, :count].copy()


@dataclass(frozen=True, eq=False)
class Coordinates:
    axes: Mapping[str, tuple[Floats, Floats]]
    lineage: Lineage
    points: Floats
    """N × D: a row for each of the table's, with the aspects side by side."""
    norms: Floats
    """N × aspects, squared."""
    unforeseen: int = 0
    """How many designs have come since the axes were chosen."""

    @classmethod
    def of(cls, table: VectorTable, pool: Pool) -> "Coordinates":
        axes = {name: principal_axes(pool, name, count) for name, count in _DIMENSIONS.items()}
        points = np.empty((len(table), sum(basis.shape[1] for _, basis in axes.values())), np.float32)
        made = cls(axes, Lineage.of(table), points, np.empty((len(table), len(axes)), np.float32))
        return made._filled(table, np.arange(len(table)))

    @property
    def size(self) -> int:
        return self.points.nbytes + self.norms.nbytes

    def following(self, table: VectorTable, pool: Pool) -> "Coordinates":
        """Return the coordinates for a later table. The axes hold until half of the designs are new to them."""
        lineage = Lineage.of(table)
        before = lineage.rows_in(self.lineage)
        fresh = np.flatnonzero(before < 0)
        if 2 * (unforeseen := self.unforeseen + len(fresh)) > len(table):
            return self.of(table, pool)
        points, norms = (kept.take(before, axis=0) for kept in (self.points, self.norms))
        return replace(self, lineage=lineage, points=points, norms=norms, unforeseen=unforeseen)._filled(table, fresh)

    def place(self, aspects: Aspects) -> Floats:
        """An aspect that is left out lies at the center."""
        parts = [(aspects.get(name, center) - center) @ basis for name, (center, basis) in self.axes.items()]
        return np.hstack([np.broadcast_to(part, (count_designs(aspects), part.shape[-1])) for part in parts])

    def squares(self, pool: Pool, weights: Weights, points: Floats, rows: Rows | slice = np.s_[:]) -> Floats:
        """Estimate the weighted squared distances from Q points to N rows, as Q × N."""
        by_aspect, by_column = self.factors(pool, weights)
        squares = (-2 * by_column * points) @ self.points[rows].T
        squares += self.norms[rows] @ by_aspect
        squares += (np.square(points) @ by_column)[:, None]
        return squares

    def factors(self, pool: Pool, weights: Weights) -> tuple[Floats, Floats]:
        """Return what a square counts for in each aspect, and in each column."""
        by_aspect = np.array([weights.get(name, 0) / typical_distance(pool, name) ** 2 for name in self.axes], "f4")
        return by_aspect, np.repeat(by_aspect, [basis.shape[1] for _, basis in self.axes.values()])

    def _filled(self, table: VectorTable, rows: Rows) -> "Coordinates":
        starts = np.cumsum([0, *(basis.shape[1] for _, basis in self.axes.values())])[:-1]
        for part in batches(rows):
            aspects = table.take(part, aspects=list(self.axes))
            self.points[part] = points = self.place(aspects)
            whole = np.stack([np.square(aspects[name] - center).sum(axis=1) for name, (center, _) in self.axes.items()])
            kept = np.add.reduceat(np.square(points), starts, axis=1)
            self.norms[part] = kept + _REST_COUNTED * (whole.T - kept)
        return self


def smallest(values: Floats, count: int) -> Rows:
    """Return the places of the `count` smallest along the last axis, in no order."""
    return np.argpartition(values, min(count, values.shape[-1]) - 1, axis=-1)[..., :count]
