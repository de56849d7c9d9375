from moodloop.connections.atlas import tasks as atlas
from moodloop.connections.curation import forget_curation
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.worker import Work


def forget_catalog(work: Work, catalog: str) -> None:
    forget_curation(work.runtime.db, Catalog(work.tenant, catalog))
    atlas.forget_map(work.runtime, Catalog(work.tenant, catalog))


TASKS = (forget_catalog, *atlas.TASKS)
