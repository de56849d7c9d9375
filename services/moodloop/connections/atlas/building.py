"""The operation that lays a map out or extends it. A catalog has one at a time."""

from contextlib import suppress

import numpy as np
from google.longrunning.operations_proto_pb2 import Operation
from google.protobuf.empty_pb2 import Empty

from moodloop.connections.atlas.growth import extended
from moodloop.connections.atlas.layout import Layout
from moodloop.connections.atlas.store import StoredMap, operation_key, read_layout, write_layout
from moodloop.runtime.catalogs import Catalog, catalog_by_uid, catalog_deleted
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Pipeline
from moodloop.runtime.errors import Canceled, NotFound, Unavailable
from moodloop.runtime.jobs import Job
from moodloop.runtime.names import new_id
from moodloop.runtime.operations import running_key
from moodloop.runtime.vector_sets import read_table
from moodloop.v1.operations_pb2 import OperationMetadata

_FAILURE_SHOWN_SECONDS = 30
# Up to here the work takes a few seconds, and should not wait behind a training run.
_SHORT_WORK = 2500


def latest_work(runtime: Runtime, catalog: Catalog) -> Operation | None:
    """Return the operation that is running, or that has just failed."""
    if not (found := _find(runtime, catalog.tenant, runtime.db.get(operation_key(catalog)) or "")):
        return None
    if found.HasField("error"):
        runtime.db.expire(operation_key(catalog), _FAILURE_SHOWN_SECONDS, nx=True)
    return None if found.HasField("response") else found


def start_work(runtime: Runtime, catalog: Catalog, *, afresh: bool, request_id: str = "") -> Operation:
    """Laying out afresh takes the place of work that is under way. Extending joins it."""
    tenant, operations = catalog.tenant, runtime.operations
    operation, before = new_id(request_id, catalog.uid, "map"), ""

    def change(pipe: Pipeline) -> list[Job]:
        nonlocal before
        before = pipe.get(operation_key(catalog)) or ""
        if operations.exists(tenant, operation) or (not afresh and operations.is_running(tenant, before)):
            return []
        runtime.quotas.check_operation(tenant)
        pipe.multi()
        operations.begin(pipe, tenant, operation, "lay out map" if afresh else "extend map", catalog.name)
        pipe.set(operation_key(catalog), operation)
        return [_job(catalog, operation, afresh, is_long=False)]

    runtime.jobs.transaction(change, operation_key(catalog), running_key(tenant))
    if runtime.db.get(operation_key(catalog)) == operation != before:
        operations.fail(tenant, before, Canceled("CANCELED", "The map is being laid out again."))
    return _find(runtime, tenant, operation) or operations.get(tenant, before)


def build(runtime: Runtime, tenant: str, catalog_uid: str, operation: str, afresh: bool, is_long: bool) -> list[Job]:
    if not runtime.operations.is_running(tenant, operation):
        return []
    if not (catalog := catalog_by_uid(runtime.db, tenant, catalog_uid)):
        raise catalog_deleted()
    if not afresh and _is_ingesting(runtime, catalog):
        raise Unavailable("INGEST_RUNNING", "Waiting for the designs that are still being added.")
    table = read_table(runtime.db, runtime.objects, catalog)[1]
    stored, old = (StoredMap(), Layout.empty()) if afresh else read_layout(runtime, catalog)
    is_kept = table.rows_of(old.ids) >= 0
    total = len(table) - int(np.count_nonzero(is_kept))
    if total > _SHORT_WORK and not is_long:
        return [_job(catalog, operation, afresh, is_long=True)]

    def progress(done: float) -> None:
        if not runtime.operations.is_running(tenant, operation):
            raise Canceled("CANCELED", "The operation was canceled.")
        runtime.operations.report(tenant, operation, int(done * total), total)

    with suppress(Canceled):
        progress(0)
        layout = extended(old, table, progress)
        progress(1)
        if is_kept.any():
            write_layout(runtime, catalog, operation, layout, stored.layout, int(is_kept[: stored.laid_out].sum()))
        else:
            write_layout(runtime, catalog, operation, layout, operation, len(layout))
        runtime.operations.succeed(tenant, operation, Empty())
    return []


def _is_ingesting(runtime: Runtime, catalog: Catalog) -> bool:
    running = (_find(runtime, catalog.tenant, uid) for uid in runtime.db.smembers(running_key(catalog.tenant)))
    states = (OperationMetadata.FromString(found.metadata.value) for found in running if found)
    return any(state.kind == "ingest" and state.target == catalog.name for state in states)


def _find(runtime: Runtime, tenant: str, operation: str) -> Operation | None:
    with suppress(NotFound):
        return runtime.operations.get(tenant, operation)
    return None


def _job(catalog: Catalog, operation: str, afresh: bool, *, is_long: bool) -> Job:
    arguments = {"catalog": catalog.uid, "operation": operation, "afresh": afresh, "is_long": is_long}
    return Job("connections.build_map", catalog.tenant, arguments, "long" if is_long else "short", operation)
