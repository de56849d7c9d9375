from moodloop.catalog import catalogs, made, pipeline, uploads
from moodloop.catalog.ingests import Ingest, get_ingest
from moodloop.runtime.catalogs import Catalog, catalog_by_uid, catalog_deleted
from moodloop.runtime.context import Runtime
from moodloop.runtime.jobs import Job
from moodloop.runtime.worker import Work


def plan_ingest(work: Work, ingest: str) -> list[Job]:
    if not work.runtime.operations.is_running(work.tenant, ingest):
        return []
    return pipeline.plan_ingest(work.runtime, *_open(work, ingest))


def import_chunk(work: Work, ingest: str, chunk: int, lanes: int, total: int) -> list[Job]:
    return pipeline.import_chunk(work.runtime, *_open(work, ingest), chunk, lanes, total, wary=work.attempt > 1)


def forget_catalog(work: Work, catalog: str) -> list[Job]:
    goes_on = catalogs.forget_some_designs(work.runtime.db, Catalog(work.tenant, catalog))
    return [Job("catalog.forget_catalog", work.tenant, {"catalog": catalog})] if goes_on else []


def sweep_uploads(work: Work) -> list[Job]:
    uploads.delete_some_unused(work.runtime, work.tenant)
    return [_sweep(work.tenant)] if uploads.has_old_uploads(work.runtime.db, work.tenant) else []


def keep_designs(work: Work, designs: list[str]) -> None:
    made.keep_designs(work.runtime, work.tenant, designs)


def expire_designs(work: Work) -> list[Job]:
    made.drop_some_expired(work.runtime, work.tenant)
    return _expiry(work.runtime, work.tenant)


def look_for_old_things(runtime: Runtime) -> None:
    for tenant in runtime.tenants():
        for job in _expiry(runtime, tenant):
            runtime.jobs.send(job)
        if uploads.has_old_uploads(runtime.db, tenant):
            runtime.jobs.send(_sweep(tenant))


def _expiry(runtime: Runtime, tenant: str) -> list[Job]:
    return [Job("catalog.expire_designs", tenant)] if made.expired(runtime.db, tenant) else []


def _sweep(tenant: str) -> Job:
    return Job("catalog.sweep_uploads", tenant)


def _open(work: Work, uid: str) -> tuple[Ingest, Catalog]:
    ingest = get_ingest(work.runtime.db, work.tenant, uid)
    if not (catalog := catalog_by_uid(work.runtime.db, work.tenant, ingest.catalog)):
        raise catalog_deleted()
    return ingest, catalog


TASKS = (plan_ingest, import_chunk, forget_catalog, sweep_uploads, keep_designs, expire_designs)
