"""How well designs fit the meaning of a brief's prose, in a catalog that has the `text` aspect."""

import threading
from dataclasses import dataclass

import numpy as np
from cachetools import TTLCache

from moodloop.likeness.pool import Aspects, Floats, Pool, Rows
from moodloop.likeness.wording import meaning_fit
from moodloop.runtime.callers import Caller
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.errors import ServiceError
from moodloop.runtime.library import Library
from moodloop.runtime.views import View
from moodloop.runtime.words import MAX_CHARACTERS, passage_vectors
from moodloop.v1.access_pb2 import ROLE_READ_ONLY
from moodloop.vectors.table import TEXT

# A round asks several times, and must not wait for an outage each time.
_failed: TTLCache[str, bool] = TTLCache(1000, 15)
_guard = threading.Lock()
_PATIENCE_SECONDS = 4


@dataclass(frozen=True)
class Sense:
    view: View
    vectors: dict[str, Floats]
    """Under "wanted", "avoided" or both."""
    text: str

    def fit_of_rows(self, rows: Rows) -> Floats:
        """Return each row's fit, from 0 to 1."""
        is_beyond = rows >= len(self._usual)
        similarities = self._usual[np.where(is_beyond, 0, rows)]
        if is_beyond.any():
            similarities[is_beyond] = self._similarities(rows[is_beyond])
        return self._fit(similarities)

    def fit(self, pool: Pool, aspects: Aspects) -> Floats:
        """Return the fit of designs that come without their rows. One that the view's pool lacks is middling."""
        fits = self._fit(self._usual)
        known = pool.derived(_rows_by_look)
        rows = np.array([known.get(hash(look.tobytes()), len(fits)) for look in aspects["look"]], int)
        return np.append(fits, np.median(fits))[rows]

    @property
    def _usual(self) -> Floats:
        return self.view.memo(("sense", self.text), lambda: self._similarities(np.arange(len(self.view.pool))))

    def _similarities(self, rows: Rows) -> Floats:
        return self.view.table.take(rows, aspects=[TEXT])[TEXT] @ np.array(list(self.vectors.values())).T

    def _fit(self, similarities: Floats) -> Floats:
        sides = zip(self.vectors, similarities.T, self._usual.T, strict=True)
        return np.prod([meaning_fit(found, usual, avoided=side == "avoided") for side, found, usual in sides], axis=0)


def sense_of(library: Library, catalog: Catalog, text: str) -> Sense | None:
    """Return None if the catalog does not know words, or embedding cannot be asked just now."""
    view = library.view(catalog)
    with _guard:
        if not (catalog.text and view.text_model and len(view.pool)) or catalog.uid in _failed:
            return None
    caller = Caller(library.tenant, ROLE_READ_ONLY, "")
    try:
        vectors = passage_vectors(library.runtime, caller, catalog, text[:MAX_CHARACTERS], _PATIENCE_SECONDS)
    except ServiceError:
        with _guard:
            _failed[catalog.uid] = True
        return None
    return Sense(view, vectors, text) if vectors else None


def _rows_by_look(pool: Pool) -> dict[int, int]:
    return {hash(look.tobytes()): row for row, look in enumerate(pool.aspects["look"])}
