"""A catalog's vectors, and whatever is derived from them."""

import threading
from collections.abc import Callable, Iterator, Mapping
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

    def extended(self, more: Aspects) -> "Pool":
        """Return this pool's rows followed by `more`, on this pool's scales and with all that it has derived."""
        return _ExtendedPool(self, more) if count_designs(more) else self

    def derived(self, build: Callable[["Pool"], T]) -> T:
        """Return `build(self)`, which is computed once. Extended pools share it, so it must not list rows."""
        return self._once(build, lambda: build(self))

    def mapped(self, place: Callable[[Aspects], Aspects]) -> Aspects:
        """Return `place(self.aspects)`, computed once, where `place` treats each row on its own."""
        return self._once(place, lambda: place(self.aspects))

    def vectors(self, aspect: str, rows: Rows) -> Floats:
        return np.asarray(self.aspects[aspect][rows], np.float32)

    def sample(self, count: int) -> Rows:
        """Return up to `count` ascending rows, drawn evenly and the same on every call."""
        return np.sort(np.random.default_rng(0).choice(self._size, min(count, self._size), replace=False))

    def _once(self, key: object, compute: Callable[[], T]) -> T:
        if key not in self._derived:
            with self._lock:
                if key not in self._derived:
                    self._derived[key] = compute()
        return self._derived[key]


class _ExtendedPool(Pool):
    def __init__(self, base: Pool, more: Aspects) -> None:
        super().__init__(more)
        self._base, self._more = base, more
        self._size += len(base)
        self.aspects = _Joined(base.aspects, more)

    def derived(self, build: Callable[[Pool], T]) -> T:
        return self._base.derived(build)

    def mapped(self, place: Callable[[Aspects], Aspects]) -> Aspects:
        return self._once(place, lambda: _Joined(self._base.mapped(place), place(self._more)))

    def vectors(self, aspect: str, rows: Rows) -> Floats:
        old = rows < len(self._base)
        vectors = np.empty((len(rows), self._more[aspect].shape[1]), np.float32)
        vectors[old] = self._base.vectors(aspect, rows[old])
        vectors[~old] = self._more[aspect][rows[~old] - len(self._base)]
        return vectors


class _Joined(Mapping[str, Floats]):
    """One set of rows after another. An aspect is copied only if it is read."""

    def __init__(self, first: Aspects, second: Aspects) -> None:
        self._parts = (first, second)
        self._joined: dict[str, Floats] = {}

    def __getitem__(self, name: str) -> Floats:
        if name not in self._joined:
            self._joined[name] = np.concatenate([part[name] for part in self._parts])
        return self._joined[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts[0])

    def __len__(self) -> int:
        return len(self._parts[0])
