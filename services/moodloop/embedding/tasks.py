from contextlib import suppress

from moodloop.embedding import compaction, manifests, refreshing, scorers, wanted
from moodloop.runtime.catalogs import Catalog, all_catalogs
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Unavailable
from moodloop.runtime.jobs import Job
from moodloop.runtime.worker import Work


def refresh(work: Work, catalog: str, designs: list[str], cause: str) -> list[Job]:
    return refreshing.refresh(work.runtime, Catalog(work.tenant, catalog), designs)


def rebuild(work: Work, catalog: str) -> list[Job]:
    return refreshing.rebuild(work.runtime, Catalog(work.tenant, catalog))


def compact(work: Work, catalog: str) -> None:
    compaction.compact(work.runtime, Catalog(work.tenant, catalog))


def train_scorer(work: Work, catalog: str, name: str, attribute: str, operation: str) -> None:
    if not operation or work.runtime.operations.is_running(work.tenant, operation):
        scorers.train(work.runtime, work.tenant, catalog, name, attribute, operation)


def forget_catalog(work: Work, catalog: str) -> None:
    manifests.forget_vectors(work.runtime, Catalog(work.tenant, catalog))


def look_for_outdated_vectors(runtime: Runtime) -> None:
    with suppress(Unavailable):
        for tenant in runtime.tenants():
            scorers.renew_outdated(runtime, tenant)
            for catalog in all_catalogs(runtime.db, tenant):
                wanted.download_if_wanted(runtime, catalog)
                refreshing.rebuild_if_outdated(runtime, catalog)
                refreshing.refresh_leftovers(runtime, catalog)


TASKS = (refresh, rebuild, compact, train_scorer, forget_catalog)
