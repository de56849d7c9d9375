"""Runs an ingest: plan it, then take it through catalog and embedding in chunks.

Only a few chunks are in the queue at once, one for each lane, and the next joins at the back when one is
done. So another tenant's ingest waits for a few chunks at most, however long this one is.
"""

import itertools
import math
from collections.abc import Iterator

import msgspec

from moodloop.catalog.file_kinds import Kind, kind_of, stands_for
from moodloop.catalog.folders import sort_folder
from moodloop.catalog.importing import Outcome, apply_steps, new_images, plan_for, prepare_images, with_copies
from moodloop.catalog.ingests import Ingest, ListedFile
from moodloop.catalog.planning import Entry, Step
from moodloop.runtime.catalogs import Catalog, refresh_job
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Pipeline, batches, load
from moodloop.runtime.errors import WrongState, quoted
from moodloop.runtime.images import StoredImage
from moodloop.runtime.jobs import Job

_CHUNK_FILES = 64
_CHUNK_BYTES = 32_000_000

_FINISH_CHUNK = """
if redis.call('HSETNX', KEYS[1], ARGV[1], 1) == 1 then
  redis.call('HINCRBY', KEYS[1], 'files', redis.call('HGET', KEYS[2], ARGV[1]))
  redis.call('EXPIRE', KEYS[1], redis.call('TTL', KEYS[2]))
end
return tonumber(redis.call('HGET', KEYS[1], 'files'))
"""


def plan_ingest(runtime: Runtime, ingest: Ingest, catalog: Catalog) -> list[Job]:
    db = runtime.db
    files = [
        load(ListedFile, file) for _, file in sorted(dict(db.hscan_iter(ingest.key("listing"), count=2000)).items())
    ]
    entries, outcomes = sort_folder(runtime.objects, ingest.tenant, files)
    steps = plan_for(db, catalog, entries, sync=ingest.sync, spared={stands_for(o.source) for o in outcomes})
    if ingest.sync:
        _check_sync(steps, outcomes)
    growth = sum((step.action == "add") - (step.action == "remove") for step in steps)
    runtime.quotas.check(ingest.tenant, "designs", growth)
    stale = db.smembers(catalog.key("stale"))
    work = []
    for step in steps:
        if step.action == "refuse":
            outcomes.append(Outcome(step.entry.source, "refused", reason=step.reason))
        elif step.action == "keep" and step.design not in stale:
            outcomes += with_copies(
                Outcome(step.entry.source, "duplicate", step.design, step.reason, bool(step.reason)), step
            )
        else:
            work.append(step)
    work.sort(key=lambda step: step.action != "remove")
    lanes = 2 * runtime.settings.workers
    chunks = list(enumerate(_cut(work, lanes)))
    pipe = db.pipeline(transaction=False)
    pipe.unlink(ingest.key("chunks"), ingest.key("report"))
    for part in batches(chunks, 50):
        pipe.hset(ingest.key("chunks"), mapping={index: msgspec.json.encode(chunk) for index, chunk in part})
    ingest.report(pipe, outcomes)
    pipe.execute()
    if not chunks:
        return _succeed(runtime, ingest)
    runtime.operations.report(ingest.tenant, ingest.uid, 0, len(work))
    return [ingest.job("import_chunk", chunk=index, lanes=lanes, total=len(work)) for index, _ in chunks[:lanes]]


def import_chunk(
    runtime: Runtime, ingest: Ingest, catalog: Catalog, chunk: int, lanes: int, total: int, *, wary: bool
) -> list[Job]:
    """Count the lane's previous chunk as done, and import this one if the lane goes on."""
    db = runtime.db
    if chunk >= lanes and _finish_chunk(runtime, ingest, chunk - lanes, total):
        return _succeed(runtime, ingest)
    if not (stored := db.hget(ingest.key("chunks"), chunk)):
        return []
    steps = load(list[Step], stored)

    def report(pipe: Pipeline, outcomes: list[Outcome]) -> None:
        pipe.hset(ingest.key("imported"), chunk, len(steps))
        ingest.report(pipe, outcomes)

    if not db.hexists(ingest.key("imported"), chunk):
        if not runtime.operations.is_running(ingest.tenant, ingest.uid):
            return []
        runtime.quotas.check_compute(ingest.tenant)
        entries = new_images(db, catalog, steps)
        images = _prepare_warily(runtime, ingest, entries) if wary else prepare_images(runtime, ingest.tenant, entries)
        apply_steps(runtime, catalog, steps, images, report, refresh=False)
    refresh = refresh_job(catalog, [step.design for step in steps], ingest.uid)
    following = ingest.job("import_chunk", chunk=chunk + lanes, lanes=lanes, total=total)
    return [msgspec.structs.replace(refresh, operation=ingest.uid, then=following)]


def _check_sync(steps: list[Step], outcomes: list[Outcome]) -> None:
    """Stop a sync that would delete or mix up designs because of a mistake."""
    tables = (o for o in outcomes if o.status == "refused" and kind_of(o.source) is Kind.TABLE)
    clashes = (Outcome(step.entry.source, "refused", reason=step.reason) for step in steps if step.action == "refuse")
    if mistake := next(itertools.chain(tables, clashes), None):
        raise WrongState("BAD_METADATA", f"The sync changed nothing. {quoted(mistake.source)}: {mistake.reason}")
    actions = {step.action for step in steps}
    if "remove" in actions and not actions & {"keep", "change"}:
        advice = "If it is the right folder, ingest it without sync first."
        raise WrongState(
            "WRONG_FOLDER", f"The folder has none of the catalog's images, so a sync would delete them all. {advice}"
        )


def _cut(steps: list[Step], lanes: int) -> Iterator[list[Step]]:
    most = min(_CHUNK_FILES, max(4, math.ceil(len(steps) / lanes)))
    chunk: list[Step] = []
    for step in steps:
        chunk.append(step)
        if len(chunk) == most or sum(step.entry.size for step in chunk) >= _CHUNK_BYTES:
            yield chunk
            chunk = []
    if chunk:
        yield chunk


def _prepare_warily(runtime: Runtime, ingest: Ingest, entries: list[Entry]) -> dict[str, StoredImage | Outcome]:
    """After a crash, mark each file while it is decoded, so that the next try knows which one kills."""
    images: dict[str, StoredImage | Outcome] = {}
    for entry in entries:
        if not runtime.db.sadd(ingest.key("decoding"), entry.source):
            reason = "decoding it crashed a worker. Export it again, smaller."
            images[entry.source] = Outcome(entry.source, "refused", reason=reason)
            continue
        try:
            images |= prepare_images(runtime, ingest.tenant, [entry])
        finally:
            runtime.db.srem(ingest.key("decoding"), entry.source)
    return images


def _finish_chunk(runtime: Runtime, ingest: Ingest, chunk: int, total: int) -> bool:
    """Return whether it was the last."""
    completed = runtime.db.eval(_FINISH_CHUNK, 2, ingest.key("finished"), ingest.key("imported"), chunk)
    runtime.operations.report(ingest.tenant, ingest.uid, completed, total)
    return completed == total


def _succeed(runtime: Runtime, ingest: Ingest) -> list[Job]:
    runtime.operations.succeed(ingest.tenant, ingest.uid, ingest.to_proto())
    runtime.db.unlink(ingest.key("listing"), ingest.key("chunks"))
    return []
