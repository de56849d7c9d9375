"""Keeps a catalog's layout in the object store, and a record in Redis that names it."""

from moodloop.connections.atlas.layout import Layout
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Database, Pipeline, Record, load
from moodloop.runtime.names import new_id


class StoredMap(Record, frozen=True):
    file: str = ""
    """Empty until the first layout."""
    layout: str = ""
    """The same for as long as no design moves."""
    laid_out: int = 0
    """How many of the layout's first designs were arranged together. The rest came later."""


def operation_key(catalog: Catalog) -> str:
    return catalog.key("map-operation")


def read_map(db: Database, catalog: Catalog) -> StoredMap:
    stored = db.get(catalog.key("map"))
    return load(StoredMap, stored) if stored else StoredMap()


def read_layout(runtime: Runtime, catalog: Catalog) -> tuple[StoredMap, Layout]:
    stored = read_map(runtime.db, catalog)
    while stored.file:
        try:
            return stored, Layout.from_bytes(runtime.objects.get(_key(catalog, stored.file)))
        except FileNotFoundError:
            # A newer layout may have replaced it since the record was read.
            if stored == (stored := read_map(runtime.db, catalog)):
                raise
    return stored, Layout.empty()


def write_layout(runtime: Runtime, catalog: Catalog, operation: str, layout: Layout, name: str, laid_out: int) -> None:
    """Store a layout, unless the catalog is gone or another operation has taken this one's place."""
    new = StoredMap(new_id(), name, laid_out)
    runtime.objects.put(_key(catalog, new.file), layout.to_bytes())

    def change(pipe: Pipeline) -> StoredMap:
        """Return the one that is left over."""
        if not pipe.exists(catalog.key("revision")) or pipe.get(operation_key(catalog)) != operation:
            return new
        old = read_map(pipe, catalog)
        pipe.multi()
        pipe.set(catalog.key("map"), new.dump())
        return old

    watched = (catalog.key("revision"), catalog.key("map"), operation_key(catalog))
    runtime.objects.delete([_key(catalog, runtime.db.transaction(change, *watched, value_from_callable=True).file)])


def forget_map(runtime: Runtime, catalog: Catalog) -> None:
    runtime.db.delete(catalog.key("map"), operation_key(catalog))
    runtime.objects.delete(runtime.objects.keys(_folder(catalog)))


def _folder(catalog: Catalog) -> str:
    return f"tenants/{catalog.tenant}/maps/{catalog.uid}"


def _key(catalog: Catalog, file: str) -> str:
    return f"{_folder(catalog)}/{file}.safetensors"
