"""Words as vectors in the space of a catalog's `text` aspect, for the services beside embedding."""

import threading

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from moodloop.likeness.pool import Floats
from moodloop.runtime import api
from moodloop.runtime.callers import Caller
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Database
from moodloop.runtime.errors import Invalid, WrongState, check_length, quoted
from moodloop.runtime.peers import LONGEST_CALL
from moodloop.runtime.pretrained import published
from moodloop.runtime.prose import read_passages
from moodloop.runtime.vector_sets import read_manifest
from moodloop.v1.embedding_pb2 import DescribeWordsRequest

MAX_CHARACTERS = 2000
_known: LRUCache[tuple[str, str, str], NDArray[np.float32]] = LRUCache(4096)
_guard = threading.Lock()


def passage_vectors(
    runtime: Runtime, caller: Caller, catalog: Catalog, text: str, timeout: float = LONGEST_CALL
) -> dict[str, Floats]:
    """Return a unit vector for what the text has of "wanted" and "avoided", or raise if words do not work yet.

    A view that is opened afterward has the aspect, unless the catalog is empty.
    """
    passages = zip(("wanted", "avoided"), read_passages(text), strict=True)
    return {side: _vector(runtime, caller, catalog, said[:MAX_CHARACTERS], timeout) for side, said in passages if said}


def text_progress(db: Database, catalog: Catalog) -> tuple[bool, int]:
    """Return whether words work in the catalog, and how many of its designs have the `text` aspect."""
    if not catalog.text:
        return False, 0
    manifest, total = read_manifest(db, catalog), db.hlen(catalog.key("designs"))
    if manifest.served_text:
        return True, max(total - db.scard(catalog.key("stale")), 0)
    if not manifest.serving:
        return "words" in published(db), 0
    building = manifest.building
    return False, min(sum(file.rows for file in building.shards), total) if building and building.text else 0


def _vector(runtime: Runtime, caller: Caller, catalog: Catalog, text: str, timeout: float) -> NDArray[np.float32]:
    model = read_manifest(runtime.db, catalog).served_text
    with _guard:
        vector = _known.get((caller.tenant, model.words.name, text)) if model else None
    if vector is None:
        request = DescribeWordsRequest(catalog=catalog.name, text=text)
        response = runtime.peers.call(caller, api.EMBEDDING.methods_by_name["DescribeWords"], request, timeout)
        vector = np.array(response.vector.values, np.float32)
        vector.flags.writeable = False
        with _guard:
            _known[caller.tenant, response.model, text] = vector
    return vector


def check_words(catalog: Catalog, text: str) -> None:
    check_length("The text", text, MAX_CHARACTERS)
    if not any(map(str.isalnum, text)):
        raise Invalid("NO_WORDS", 'The text has no words. Describe a design, as in "deep blue, tall and slim".')
    if not catalog.text:
        name = quoted(catalog.name.removeprefix("catalogs/"))
        advice = f"Switch it on, as with `moodloop catalog update {name} --text`."
        raise WrongState("TEXT_OFF", f"The catalog {name} has `text` off, so words do not work in it. {advice}")
