"""Merges small shards, so that a catalog has few and each vector is rewritten only a few times."""

from msgspec.structs import replace

from moodloop.embedding.manifests import edit_manifest, put_shard
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Pipeline
from moodloop.runtime.vector_sets import Manifest, ShardFile, VectorSet, open_shards, read_manifest
from moodloop.vectors import Shard, VectorTable, indexed

_FEWEST = 8
# Merging takes memory in step with the rows.
MOST_ROWS = 150_000


def run_to_merge(files: tuple[ShardFile, ...]) -> tuple[ShardFile, ...]:
    """Return the longest tail of enough shards whose oldest is no larger than the rest together."""
    for start in range(len(files) - _FEWEST + 1):
        if 2 * files[start].rows <= sum(file.rows for file in files[start:]) <= MOST_ROWS:
            return files[start:]
    return ()


def runs_to_rewrite(found: VectorSet) -> list[tuple[ShardFile, ...]]:
    """Return each shard that still holds a `text` aspect that is switched off, and then a run to merge."""
    run = run_to_merge(found.shards)
    left_over = [(file,) for file in found.shards if file.has_text and not found.text and file not in run]
    return [*left_over, run] if run else [*left_over]


def compact(runtime: Runtime, catalog: Catalog) -> None:
    for found in read_manifest(runtime.db, catalog).sets:
        for run in runs_to_rewrite(found):
            _merge_run(runtime, catalog, found, run)


def _merge_run(runtime: Runtime, catalog: Catalog, found: VectorSet, run: tuple[ShardFile, ...]) -> None:
    merged = VectorTable(open_shards(runtime.objects, run)).merged(text=bool(found.text))
    end = (start := found.shards.index(run[0])) + len(run)
    if start == 0:
        merged = Shard(merged.ids, merged.aspects, removed=merged.removed[:0])
    file = put_shard(runtime, catalog, found.version, indexed(merged))

    def edit(_: Pipeline, now: Manifest) -> Manifest:
        sets = (
            replace(s, shards=(*s.shards[:start], file, *s.shards[end:])) if s.shards[start:end] == run else s
            for s in now.sets
        )
        return Manifest(now.revision, *sets)

    edit_manifest(runtime, catalog, edit, file)
