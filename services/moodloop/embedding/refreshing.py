"""Keeps a catalog's vectors in step with its designs, and with the deployment's encoder.

When the encoder or the aspects change, a second set of vectors is built beside the one in service and
takes its place once it is whole. Sessions keep only design names, so they go on.
"""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from moodloop.embedding import aspects
from moodloop.embedding.compaction import run_to_merge
from moodloop.embedding.describing import aspect_vectors, stored_objects
from moodloop.embedding.manifests import catalog_job, edit_manifest, put_shard
from moodloop.runtime.catalogs import Catalog, read_designs, refresh_job
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Pipeline, batches
from moodloop.runtime.errors import NotFound, Unavailable
from moodloop.runtime.images import StoredImage
from moodloop.runtime.jobs import Job
from moodloop.runtime.models import current_encoder
from moodloop.runtime.operations import running_key
from moodloop.runtime.times import MINUTE
from moodloop.runtime.vector_sets import Manifest, VectorSet, open_shards, read_manifest
from moodloop.vectors import Shard, VectorTable, to_numbers, to_uid

_REBUILT_AT_ONCE = 128


def wanted_set(runtime: Runtime) -> VectorSet:
    return VectorSet(current_encoder(runtime.db), aspects.VERSION)


def refresh(runtime: Runtime, catalog: Catalog, uids: Sequence[str]) -> list[Job]:
    """Describe those of the designs that are stale, or record that they are gone."""
    while manifest := _aim(runtime, catalog):
        marks = runtime.db.smismember(catalog.key("stale"), uids)
        if not (stale := [uid for uid, mark in zip(uids, marks, strict=True) if mark]):
            break
        if written := _append(runtime, catalog, manifest, manifest.sets, stale):
            return _upkeep(catalog, written)
    return []


def rebuild(runtime: Runtime, catalog: Catalog) -> list[Job]:
    """Add the next designs to the set that is being built, and put it in service after the last."""
    if not (manifest := _aim(runtime, catalog)) or not (building := manifest.building):
        return []
    # Stale designs reach both sets through `refresh`.
    stale = to_numbers(runtime.db.smembers(catalog.key("stale")))
    try:
        served, built = (VectorTable(open_shards(runtime.objects, found.shards)).ids for found in manifest.sets)
    except FileNotFoundError:
        if read_manifest(runtime.db, catalog) == manifest:
            raise
        return [catalog_job(catalog, "rebuild")]

    def switch(_: Pipeline, now: Manifest) -> Manifest | None:
        is_built = now.building and now.building.version == building.version
        return Manifest(now.revision + 1, now.building) if is_built else None

    if len(missing := served[~np.isin(served, np.concatenate([built, stale]))][:_REBUILT_AT_ONCE]):
        written = _append(runtime, catalog, manifest, [building], [to_uid(number) for number in missing])
    else:
        written = edit_manifest(runtime, catalog, switch)
    return [*_upkeep(catalog, written or manifest), catalog_job(catalog, "rebuild")]


def refresh_leftovers(runtime: Runtime, catalog: Catalog) -> None:
    """Try again, every ten minutes, the designs whose job was given up."""
    db = runtime.db
    is_left = db.exists(catalog.key("stale")) and not db.exists(running_key(catalog.tenant))
    if is_left and db.set(catalog.key("retried"), 1, nx=True, ex=10 * MINUTE):
        for uids in batches(sorted(db.smembers(catalog.key("stale"))), 16):
            runtime.jobs.send(refresh_job(catalog, uids, ""))


def rebuild_if_outdated(runtime: Runtime, catalog: Catalog, wanted: VectorSet) -> None:
    if any(found.version != wanted.version for found in read_manifest(runtime.db, catalog).sets):
        runtime.jobs.send(catalog_job(catalog, "rebuild"))


def _aim(runtime: Runtime, catalog: Catalog) -> Manifest | None:
    """Return the manifest with the wanted version in it, or None if the catalog is gone."""
    wanted = wanted_set(runtime)

    def edit(_: Pipeline, manifest: Manifest) -> Manifest:
        if any(found.aspects_version > wanted.aspects_version for found in manifest.sets):
            raise Unavailable("WORKER_OUTDATED", "A worker of the newer release has to do this.")
        if not manifest.serving or manifest.serving.version == wanted.version:
            return Manifest(manifest.revision, manifest.serving or wanted)
        is_building = manifest.building and manifest.building.version == wanted.version
        return manifest if is_building else replace(manifest, building=wanted)

    return edit_manifest(runtime, catalog, edit)


def _append(
    runtime: Runtime, catalog: Catalog, manifest: Manifest, sets: Sequence[VectorSet], uids: Sequence[str]
) -> Manifest | None:
    """Add a shard to each of the sets. Return None if the designs or the sets have changed meanwhile."""
    images = _images(runtime, catalog, uids)
    try:
        objects = stored_objects(runtime, catalog.tenant, images.values())
    except NotFound:
        if _images(runtime, catalog, uids) == images:
            raise
        return None
    files = {}
    for target in sets:
        # Aspects of an earlier release cannot be measured any more, so that set only loses designs.
        kept = list(images) if target.aspects_version == aspects.VERSION else []
        vectors = aspect_vectors(runtime, catalog.tenant, target.encoder, objects[: len(kept)])
        shard = Shard(to_numbers(kept), vectors, to_numbers(set(uids) - set(kept)))
        files[target.version] = put_shard(runtime, catalog, target.version, shard)

    def edit(pipe: Pipeline, now: Manifest) -> Manifest | None:
        same_sets = [found.version for found in now.sets] == [found.version for found in manifest.sets]
        if not same_sets or _images(runtime, catalog, uids) != images:
            return None
        grown = [replace(s, shards=(*s.shards, files[s.version])) if s.version in files else s for s in now.sets]
        if serves := now.sets[0].version in files:
            pipe.srem(catalog.key("stale"), *uids)
        return Manifest(now.revision + serves, *grown)

    return edit_manifest(runtime, catalog, edit, *files.values())


def _images(runtime: Runtime, catalog: Catalog, uids: Sequence[str]) -> dict[str, StoredImage]:
    return {uid: design.image for uid, design in read_designs(runtime.db, catalog, uids).items()}


def _upkeep(catalog: Catalog, manifest: Manifest) -> list[Job]:
    return [catalog_job(catalog, "compact")] if any(run_to_merge(s.shards) for s in manifest.sets) else []
