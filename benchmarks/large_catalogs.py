"""Writes a large catalog straight into a stack's stores, as perturbed copies of a real one."""

import numpy as np
from msgspec.structs import replace

from moodloop.catalog.catalogs import create_catalog
from moodloop.embedding.compaction import MOST_ROWS
from moodloop.embedding.manifests import edit_manifest, put_shard
from moodloop.runtime.catalogs import find_catalog, read_designs
from moodloop.runtime.database import batches
from moodloop.runtime.vector_sets import Manifest, read_table
from moodloop.vectors import Shard, indexed, to_uid


def grown(runtime, source, size, noise=0.25, blend=0):
    """Return the new catalog, and a function from a design's id to its parent's.

    `noise` is a share of each coordinate's spread over the catalog. A copy also moves up to `blend` of the way to
    another design. Without that, its nearest neighbors are all its siblings, and their graph falls to pieces.
    """
    manifest, table = read_table(runtime.db, runtime.objects, source)
    rng = np.random.default_rng(size)
    ids = np.unique(rng.integers(2**64, size=size, dtype=np.uint64))
    parents = rng.integers(len(table), size=len(ids))
    name = f"{source.name}-as-{size}" + ("-blended" if blend else "")
    if not (catalog := find_catalog(runtime.db, source.tenant, name)):
        catalog = create_catalog(runtime.db, source.tenant, name.removeprefix("catalogs/"))
        real = table.take(np.arange(len(table)))
        originals = list(read_designs(runtime.db, source, [to_uid(number) for number in table.ids]).values())
        files = []
        for part in np.array_split(rng.permutation(len(ids)), -(-len(ids) // MOST_ROWS)):
            aspects = {name: _perturbed(vectors, parents[part], noise, rng) for name, vectors in real.items()}
            if blend:
                others, shares = rng.integers(len(table), size=len(part)), rng.uniform(0, blend, (len(part), 1))
                for aspect, vectors in aspects.items():
                    vectors += shares.astype(np.float32) * (real[aspect][others] - vectors)
            files.append(
                put_shard(runtime, catalog, manifest.serving.version, indexed(Shard(ids[part], aspects, ids[:0])))
            )
            for rows in batches(part, 20_000):
                designs = (replace(originals[parents[row]], uid=to_uid(ids[row])) for row in rows)
                runtime.db.hset(catalog.key("designs"), mapping={design.uid: design.dump() for design in designs})
        edit_manifest(runtime, catalog, lambda *_: Manifest(1, replace(manifest.serving, shards=tuple(files))))
    return catalog, lambda number: table.ids[parents[np.searchsorted(ids, np.uint64(number))]]


def _perturbed(vectors, rows, noise, rng):
    steps = rng.standard_normal((len(rows), vectors.shape[1]), np.float32)
    return (vectors[rows] + noise * vectors.std(axis=0) * steps).astype(np.float16)
