"""What this process has derived from each catalog's vectors. It is patched when they change, and never stored."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from moodloop.connections.routes.coordinates import Coordinates
from moodloop.connections.routes.graph import NeighborGraph
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.views import View

T = TypeVar("T", Coordinates, NeighborGraph)

_CACHED_BYTES = 1_000_000_000


class _Entry(NamedTuple):
    revision: int
    value: Any


class Derived:
    def __init__(self) -> None:
        self._cache: LRUCache[Hashable, _Entry] = LRUCache(_CACHED_BYTES, lambda e: min(e.value.size, _CACHED_BYTES))
        self._guard = threading.Lock()
        self._making = [threading.Lock() for _ in range(64)]

    def coordinates(self, catalog: Catalog, view: View) -> Coordinates:
        return self._current(
            (catalog.uid, view.version),
            view,
            lambda old: old.following(view.table, view.pool) if old else Coordinates.of(view.table, view.pool),
        )

    def graph(self, catalog: Catalog, view: View, neighbors: int) -> NeighborGraph:
        return self._current(
            (catalog.uid, view.version, neighbors),
            view,
            lambda old: old.following(view.table) if old else NeighborGraph.of(view.table, neighbors),
        )

    def _current(self, key: Hashable, view: View, make: Callable[[T | None], T]) -> T:
        with self._making[hash(key) % len(self._making)]:
            with self._guard:
                entry = self._cache.get(key)
            if entry and entry.revision == view.revision:
                return entry.value
            value = make(entry.value if entry else None)
            if not entry or entry.revision < view.revision:
                with self._guard:
                    self._cache[key] = _Entry(view.revision, value)
        return value
