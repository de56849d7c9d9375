"""An inverted file: a shard's rows, grouped by the nearest of some centers."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ROWS_IN_A_LIST = 256
_STEPS = 5
_BATCH = 8192


@dataclass(frozen=True)
class Index:
    centers: NDArray[Any]
    """K × D."""
    rows: NDArray[np.uint32]
    starts: NDArray[np.uint32]
    """K + 1 positions in `rows`, between which each center's list lies."""

    def members(self, center: int) -> NDArray[np.uint32]:
        return self.rows[self.starts[center] : self.starts[center + 1]]


def build_index(vectors: NDArray[Any]) -> Index:
    centers = find_centers(vectors)
    nearest = _nearest(vectors, centers)
    starts = np.concatenate([[0], np.cumsum(np.bincount(nearest, minlength=len(centers)))])
    return Index(centers, np.argsort(nearest, kind="stable").astype(np.uint32), starts.astype(np.uint32))


def find_centers(vectors: NDArray[Any]) -> NDArray[np.float32]:
    """Run k-means on a sample of N × D vectors."""
    count = max(1, len(vectors) // _ROWS_IN_A_LIST)
    sample = vectors[np.random.default_rng(0).permutation(len(vectors))[: 32 * count]].astype(np.float32)
    centers = sample[:count].copy()
    for _ in range(_STEPS):
        nearest = _nearest(sample, centers)
        sums, sizes = np.zeros_like(centers), np.bincount(nearest, minlength=count)
        np.add.at(sums, nearest, sample)
        centers[sizes > 0] = (sums / np.maximum(sizes, 1)[:, None])[sizes > 0]
    return centers


def squared_distances(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    """Return len(a) × len(b)."""
    # Stored vectors have half precision, in which the subtraction would leave only noise.
    a, b = (np.asarray(rows, np.result_type(rows, np.float32)) for rows in (a, b))
    squares = a @ (-2 * b.T)
    squares += np.einsum("ij,ij->i", a, a)[:, None]
    squares += np.einsum("ij,ij->i", b, b)
    return np.maximum(squares, 0, out=squares)


def _nearest(vectors: NDArray[Any], centers: NDArray[np.float32]) -> NDArray[np.intp]:
    batches = (vectors[start : start + _BATCH] for start in range(0, len(vectors), _BATCH))
    return np.concatenate([squared_distances(batch, centers).argmin(axis=1) for batch in batches])
