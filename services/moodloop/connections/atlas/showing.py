"""Each catalog's map as this process holds it, without the designs that must not be seen."""

import hashlib
import threading
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache

from moodloop.connections.atlas.chart import Chart
from moodloop.connections.atlas.store import StoredMap, read_layout, read_map
from moodloop.connections.visibility import hidden_ids
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.names import digest
from moodloop.runtime.vector_sets import read_manifest

_CACHED_BYTES = 300_000_000


@dataclass(frozen=True)
class Shown:
    source: tuple[StoredMap, int, bytes]
    """What it was made from: the layout, the revision of the vectors, and the hidden designs."""
    layout: str
    revision: str
    chart: Chart
    added: int
    waiting: int


class ShownMaps:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._cache: LRUCache[str, Shown] = LRUCache(_CACHED_BYTES, getsizeof=_size)
        self._guard = threading.Lock()

    def of(self, catalog: Catalog) -> Shown:
        db = self._runtime.db
        hidden = np.sort(hidden_ids(db, catalog))
        source = (read_map(db, catalog), read_manifest(db, catalog).revision, hidden.tobytes())
        with self._guard:
            shown = self._cache.get(catalog.uid)
        if shown and shown.source == source:
            return shown
        stored, layout = read_layout(self._runtime, catalog)
        table = self._runtime.views.of(catalog).table
        is_shown = (table.rows_of(layout.ids) >= 0) & ~np.isin(layout.ids, hidden)
        chart = Chart(layout[is_shown])
        waiting = len(table) - np.count_nonzero(table.rows_of(hidden) >= 0) - len(chart.layout)
        revision = digest(stored.file, hashlib.sha256(is_shown.tobytes()).hexdigest())
        shown = Shown(source, stored.layout, revision, chart, int(is_shown[stored.laid_out :].sum()), int(waiting))
        with self._guard:
            self._cache[catalog.uid] = shown
        return shown


def _size(shown: Shown) -> int:
    return min(_CACHED_BYTES, 100_000 + 70 * len(shown.chart.layout))
