"""A catalog's vectors, and whatever is derived from them."""

import threading
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.integer[Any]]
Aspects: TypeAlias = Mapping[str, Floats]
"""One N×D array for each aspect, with a row for each of the same N designs."""

T = TypeVar("T")


def count_designs(aspects: Aspects) -> int:
    sizes = {name: len(vectors) for name, vectors in aspects.items()}
    if len(set(sizes.values())) > 1:
        raise ValueError(f"every aspect needs one row for each design, but the row counts are {sizes}")
    return next(iter(sizes.values()), 0)


def take(aspects: Aspects, rows: Rows) -> Aspects:
    return {name: np.asarray(vectors[rows], np.float32) for name, vectors in aspects.items()}


class Pool:
    """The designs that can be proposed. It never changes, and threads may share it."""

    def __init__(self, aspects: Aspects) -> None:
        self.aspects = aspects
        self._size = count_designs(aspects)
        self._derived: dict[object, Any] = {}
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return self._size

    def derived(self, build: Callable[["Pool"], T]) -> T:
        """Return `build(self)`, which is computed once."""
        if build not in self._derived:
            with self._lock:
                if build not in self._derived:
                    self._derived[build] = build(self)
        return self._derived[build]

    def sample(self, count: int) -> Rows:
        """Return up to `count` ascending rows, drawn evenly and the same on every call."""
        return np.sort(np.random.default_rng(0).choice(self._size, min(count, self._size), replace=False))
