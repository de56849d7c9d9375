"""Distances between sets of vectors."""

import numpy as np

from moodloop.preference.taste.pool import Floats


def squared_distances(first: Floats, second: Floats) -> Floats:
    """Return the n×m squared Euclidean distances between the rows of `first` (n×D) and `second` (m×D)."""
    squares = first @ (-2 * second.T)
    squares += np.einsum("ij,ij->i", first, first)[:, None]
    squares += np.einsum("ij,ij->i", second, second)
    return np.maximum(squares, 0, out=squares)
