"""Puts words in the space of a catalog's `text` aspect."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from moodloop.embedding.refreshing import rebuild_if_outdated
from moodloop.embedding.tokens import TOKENIZER_FILE, to_tokens
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Unavailable, quoted
from moodloop.runtime.models import ModelCard
from moodloop.runtime.pretrained import pretrained
from moodloop.runtime.vector_sets import read_manifest
from moodloop.runtime.words import text_progress


def words_tower(runtime: Runtime, catalog: Catalog) -> ModelCard:
    """Return the one that matches the catalog's vectors, or see that they get made and raise."""
    manifest = read_manifest(runtime.db, catalog)
    if manifest.served_text:
        return manifest.served_text.words
    tower = pretrained(runtime, "words")
    if not manifest.serving:
        return tower
    rebuild_if_outdated(runtime, catalog)
    total, (_, done) = runtime.db.hlen(catalog.key("designs")), text_progress(runtime.db, catalog)
    name = quoted(catalog.name.removeprefix("catalogs/"))
    message = f"The catalog {name} is being prepared for words: {done:,} of {total:,} designs."
    raise Unavailable("TEXT_NOT_READY", message)


def encode_words(runtime: Runtime, tenant: str, tower: ModelCard, text: str) -> NDArray[np.float32]:
    tokens = to_tokens(_tokenizer(runtime.objects.local_path(tower.file_key(TOKENIZER_FILE))), text)
    total = runtime.inference.run(tenant, tower, tokens).sum(axis=0)
    return total / np.linalg.norm(total)


@lru_cache(2)
def _tokenizer(path: Path) -> Tokenizer:
    return Tokenizer.from_file(str(path))
