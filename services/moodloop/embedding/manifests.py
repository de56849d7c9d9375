"""Writes shards, and the manifest that lists them."""

from collections.abc import Callable

from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Pipeline
from moodloop.runtime.jobs import Job
from moodloop.runtime.names import new_id
from moodloop.runtime.vector_sets import Manifest, ShardFile, read_manifest
from moodloop.vectors import Shard, shard_bytes
from moodloop.vectors.table import TEXT

Edit = Callable[[Pipeline, Manifest], Manifest | None]


def shard_folder(catalog: Catalog) -> str:
    return f"tenants/{catalog.tenant}/vectors/{catalog.uid}"


def put_shard(runtime: Runtime, catalog: Catalog, version: str, shard: Shard) -> ShardFile:
    key = f"{shard_folder(catalog)}/{version}/{new_id()}.safetensors"
    runtime.objects.put(key, shard_bytes(shard))
    return ShardFile(key, len(shard.ids) + len(shard.removed), TEXT in shard.aspects)


def edit_manifest(runtime: Runtime, catalog: Catalog, edit: Edit, *fresh: ShardFile) -> Manifest | None:
    """Store what `edit` returns, unless that is None or the catalog is gone, and return it.

    `edit` is asked again if the manifest or the designs change meanwhile. Afterward, delete every shard
    that the manifest had, or that is `fresh`, and that it does not have now.
    """

    def change(pipe: Pipeline) -> tuple[Manifest, Manifest | None]:
        old = read_manifest(runtime.db, catalog)
        if not pipe.exists(catalog.key("revision")):
            return old, None
        pipe.multi()
        if (new := edit(pipe, old)) and new != old:
            pipe.set(catalog.key("vectors"), new.dump())
        return old, new

    old, new = runtime.db.transaction(change, catalog.key("vectors"), catalog.key("revision"), value_from_callable=True)
    runtime.objects.delete([file.key for file in {*old.files, *fresh} - set((new or old).files)])
    return new


def catalog_job(catalog: Catalog, task: str) -> Job:
    return Job(f"embedding.{task}", catalog.tenant, {"catalog": catalog.uid}, queue="long")


def forget_vectors(runtime: Runtime, catalog: Catalog) -> None:
    runtime.objects.delete(runtime.objects.keys(shard_folder(catalog)))
    runtime.db.delete(catalog.key("vectors"), catalog.key("retried"), catalog.key("text-asked"))
