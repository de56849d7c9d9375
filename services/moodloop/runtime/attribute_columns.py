"""The attributes that sessions filter by, as arrays that follow the catalog's changes."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from moodloop.runtime.attributes import attribute_of, changes_since, every_design, folded
from moodloop.runtime.catalogs import Catalog, Design, read_designs
from moodloop.runtime.database import Database
from moodloop.runtime.limits import Limit
from moodloop.vectors import to_numbers

_CELL = np.dtype([("id", np.uint64), ("number", np.float64), ("word", np.int64)])


@dataclass(frozen=True)
class Column:
    revision: int
    cells: NDArray[Any]
    """One for each design that has the attribute."""

    def within(self, limit: Limit) -> NDArray[np.uint64]:
        """Return the designs' ids."""
        inside = limit.in_range(self.cells["number"])
        if limit.any_of:
            inside &= np.isin(self.cells["word"], [_word(value) for value in limit.any_of])
        return self.cells["id"][inside]


class AttributeColumns:
    def __init__(self, db: Database, catalog: Catalog) -> None:
        self._db = db
        self._catalog = catalog
        self._columns: LRUCache[str, Column] = LRUCache(20)
        self._reading = threading.Lock()

    def get(self, attribute: str) -> Column:
        name = folded(attribute)
        with self._reading:
            known = self._columns.get(name)
            revision, changed = changes_since(self._db, self._catalog, known.revision if known else None)
            if not known or changed is None:
                cells = _cells(every_design(self._db, self._catalog), name)
            elif changed:
                kept = known.cells[~np.isin(known.cells["id"], to_numbers(changed))]
                cells = np.concatenate([kept, _cells(read_designs(self._db, self._catalog, changed).values(), name)])
            else:
                cells = known.cells
            column = self._columns[name] = Column(revision, cells)
        return column


def _cells(designs: Iterable[Design], name: str) -> NDArray[Any]:
    values = ((design.uid, attribute_of(design.attributes, name)) for design in designs)
    cells = ((int(uid, 16), v if isinstance(v, float) else np.nan, _word(v)) for uid, v in values if v is not None)
    return np.fromiter(cells, _CELL)


def _word(value: str | float | bool) -> int:
    """Hash a value so that 50 and "50", or True and "true", are the same."""
    return hash(folded(f"{value:.15g}" if isinstance(value, float) else str(value)))
