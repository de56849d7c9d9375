"""How well designs fit the meaning of a brief's prose, in a catalog that has the `text` aspect."""

import threading
from dataclasses import dataclass

import numpy as np
from cachetools import TTLCache
from scipy.special import expit

from moodloop.likeness.pool import Aspects, Floats, Pool, Rows
from moodloop.preference.briefs.prose import read_passages
from moodloop.runtime.callers import Caller
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.errors import ServiceError
from moodloop.runtime.library import Library
from moodloop.runtime.views import View
from moodloop.runtime.words import MAX_CHARACTERS, word_vector
from moodloop.v1.access_pb2 import ROLE_READ_ONLY
from moodloop.vectors.table import TEXT

# A round asks several times, and must not wait for an outage each time.
_failed: TTLCache[str, bool] = TTLCache(1000, 5)
_guard = threading.Lock()


@dataclass(frozen=True)
class Sense:
    view: View
    vectors: dict[str, Floats]
    """Under "wanted", "avoided" or both."""
    text: str

    def fit_of_rows(self, rows: Rows) -> Floats:
        """Return each row's fit, from 0 to 1."""
        return self._fit(self._similarities(rows))

    def fit(self, pool: Pool, aspects: Aspects) -> Floats:
        """Return the fit of designs that come without their rows. One that the view's pool lacks is middling."""
        fits = self._fit(self._usual)
        if aspects is pool.aspects:
            rows = np.minimum(np.arange(len(pool)), len(fits))
        else:
            known = pool.derived(_rows_by_look)
            rows = np.array([known.get(hash(look.tobytes()), len(fits)) for look in aspects["look"]], int)
        return np.append(fits, np.median(fits))[rows]

    @property
    def _usual(self) -> Floats:
        return self.view.memo(("sense", self.text), lambda: self._similarities(np.arange(len(self.view.pool))))

    def _similarities(self, rows: Rows) -> Floats:
        return self.view.table.take(rows, aspects=[TEXT])[TEXT] @ np.array(list(self.vectors.values())).T

    def _fit(self, similarities: Floats) -> Floats:
        # A text's similarities have no common scale, so they are judged against the catalog's.
        scores = ((similarities - self._usual.mean(axis=0)) / (self._usual.std(axis=0) + 1e-6)).T
        # Steep, or a brief's colors would outvote it, and "red high-top" would take any red thing.
        fits = (
            expit(4 * (score - 2)) if side == "wanted" else np.clip((2 - score) / 1.5, 0.01, 1)
            for side, score in zip(self.vectors, scores, strict=True)
        )
        return np.prod(list(fits), axis=0)


def sense_of(library: Library, catalog: Catalog, text: str) -> Sense | None:
    """Return None if the catalog does not know words, or embedding cannot be asked just now."""
    view = library.view(catalog)
    with _guard:
        if not (catalog.text and view.text_model and len(view.pool)) or catalog.uid in _failed:
            return None
    caller = Caller(library.tenant, ROLE_READ_ONLY, "")
    passages = dict(zip(("wanted", "avoided"), read_passages(text[:MAX_CHARACTERS]), strict=True))
    try:
        vectors: dict[str, Floats] = {
            side: word_vector(library.runtime, caller, catalog, passage[:MAX_CHARACTERS])
            for side, passage in passages.items()
            if passage
        }
    except ServiceError:
        with _guard:
            _failed[catalog.uid] = True
        return None
    return Sense(view, vectors, text) if vectors else None


def _rows_by_look(pool: Pool) -> dict[int, int]:
    return {hash(look.tobytes()): row for row, look in enumerate(pool.aspects["look"])}
