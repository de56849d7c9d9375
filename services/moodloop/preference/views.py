"""Each catalog's vectors as this process holds them, checked against the revision on every request."""

import threading
from dataclasses import dataclass

from cachetools import LRUCache

from moodloop.preference.taste import Pool
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.vector_sets import read_manifest, read_table
from moodloop.vectors import VectorTable

_CACHED_BYTES = 1_000_000_000


@dataclass(frozen=True)
class View:
    revision: int
    version: str
    table: VectorTable
    pool: Pool


class Views:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._cache: LRUCache[str, View] = LRUCache(_CACHED_BYTES, getsizeof=_size)
        self._guard = threading.Lock()
        # Requests for one catalog wait for a single load, and rarely hold up another catalog's.
        self._loading = [threading.Lock() for _ in range(64)]

    def of(self, catalog: Catalog) -> View:
        revision = read_manifest(self._runtime.db, catalog).revision
        with self._loading[hash(catalog.uid) % len(self._loading)]:
            with self._guard:
                view = self._cache.get(catalog.uid)
            if view is None or view.revision < revision:
                manifest, table = read_table(self._runtime.db, self._runtime.objects, catalog)
                version = manifest.serving.version if manifest.serving else ""
                view = View(manifest.revision, version, table, Pool(table.aspects))
                with self._guard:
                    self._cache[catalog.uid] = view
        return view


def _size(view: View) -> int:
    # One catalog may fill the cache alone.
    return min(_CACHED_BYTES, 100_000 + 2 * sum(rows.nbytes for rows in view.table.aspects.values()))
