"""How attributes are named and compared, and how a reader keeps up with changes to them."""

import unicodedata
from collections.abc import Iterator

from moodloop.runtime.catalogs import Attributes, Catalog, Design
from moodloop.runtime.database import Database, Pipeline, load

_CHANGES_KEPT = 200


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.casefold().split()))


def attribute_of(attributes: Attributes, name: str) -> str | float | bool | None:
    """`name` is folded."""
    if name in attributes:
        return attributes[name]
    return next((value for key, value in attributes.items() if folded(key) == name), None)


def every_design(db: Database, catalog: Catalog) -> Iterator[Design]:
    """Yield them in no order. One that is written meanwhile may come twice."""
    return (load(Design, record) for _, record in db.hscan_iter(catalog.key("designs"), count=2000))


def record_change(pipe: Pipeline, catalog: Catalog, uids: list[str]) -> None:
    """Raise the revision, and note which designs it changes."""
    pipe.incr(catalog.key("revision"))
    pipe.rpush(catalog.key("changes"), " ".join(uids))
    pipe.ltrim(catalog.key("changes"), -_CHANGES_KEPT, -1)


def changes_since(db: Database, catalog: Catalog, revision: int | None) -> tuple[int, list[str] | None]:
    """Return the revision, and the designs changed since an earlier one. None means that any may have."""
    if (now := int(db.get(catalog.key("revision")) or 0)) == revision:
        return now, []
    if revision is None:
        return now, None
    stored, changes = db.pipeline().get(catalog.key("revision")).lrange(catalog.key("changes"), 0, -1).execute()
    behind = (now := int(stored or 0)) - revision
    return now, list(set(" ".join(changes[-behind:]).split())) if 0 < behind <= len(changes) else None
