"""Ranks a catalog against an example, colors and words. In each, a design taken at random is at about 1."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from moodloop.connections.routes.coordinates import Coordinates, Weights, batches, smallest
from moodloop.likeness.distances import distance
from moodloop.likeness.palettes import palette_distance
from moodloop.likeness.pool import Aspects, Flags, Floats, Pool, Rows
from moodloop.likeness.wording import free_of, meaning_fit, proportion_fit
from moodloop.vectors import VectorTable, squared_distances

MOST_MATCHES = 1000
_SHORTLIST = 2000


class Ranking:
    """A mean of squared misfits. Likeness to an example is estimated for all designs, and measured for the best."""

    def __init__(self, table: VectorTable, pool: Pool, coordinates: Coordinates) -> None:
        self._table, self._pool, self._coordinates = table, pool, coordinates
        self._scanned: Floats = np.zeros(len(table), np.float32)
        self._example: Aspects = {}
        self._weights: Weights = {}
        self._parts = 0

    def like(self, example: Aspects, weights: Weights) -> None:
        """The weights sum to 1. Aspects without coordinates take a pass over their vectors."""
        self._example, self._parts = example, self._parts + 1
        self._weights = {name: weight for name, weight in weights.items() if name in self._coordinates.axes}
        for name in weights.keys() - self._weights.keys():
            squares = self._scan(name, partial(squared_distances, b=example[name]))[:, 0]
            self._scanned += weights[name] * squares / (np.median(squares) or 1)

    def colored(self, labs: Floats) -> None:
        distances = self._scan("palette", lambda palettes: palette_distance(palettes, labs))
        self._add(distances / (np.median(distances) or 1))

    def worded(self, words: Floats) -> None:
        # No image comes close to any words, so only the order and the spread of the cosines mean something.
        cosines = self._scan("text", lambda vectors: vectors @ words)
        self._add((cosines.max() - cosines) / (cosines.max() - np.median(cosines) or 1))

    def without_colors(self, labs: Floats) -> None:
        self._add(2 - 2 * self._scan("palette", lambda palettes: free_of(palettes, labs)))

    def proportioned(self, wish: str) -> None:
        self._add(2 - 2 * self._scan("proportions", lambda found: proportion_fit(self._pool, found, wish)))

    def unlike_words(self, words: Floats) -> None:
        cosines = self._scan("text", lambda vectors: vectors @ words)
        self._add(2 - 2 * meaning_fit(cosines, cosines, avoided=True))

    def best(self, allowed: Flags) -> tuple[Rows, Floats]:
        """Return up to `MOST_MATCHES` rows, best first, and their distances."""
        rows, squares = np.flatnonzero(allowed), self._scanned
        if self._weights:
            points = self._coordinates.place(self._example)
            squares = squares + self._coordinates.squares(self._pool, self._weights, points)[0]
        rows = np.sort(rows[smallest(squares[rows], _SHORTLIST)])
        squares = self._scanned[rows] + self._measured(rows, list(self._weights))
        order = np.argsort(squares, kind="stable")[:MOST_MATCHES]
        return rows[order], np.sqrt(squares[order] / self._parts)

    def _measured(self, rows: Rows, names: Sequence[str]) -> Floats:
        aspects = self._table.take(rows, aspects=names)
        squares = [self._weights[n] * distance(self._pool, n, aspects, self._example)[:, 0] ** 2 for n in names]
        return np.sum(squares, axis=0)

    def _add(self, misfits: Floats) -> None:
        self._scanned += np.square(misfits)
        self._parts += 1

    def _scan(self, aspect: str, measure: Callable[[Floats], Floats]) -> Floats:
        parts = batches(np.arange(len(self._table)))
        return np.concatenate([measure(self._table.take(rows, aspects=[aspect])[aspect]) for rows in parts])
