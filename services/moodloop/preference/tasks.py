from moodloop.preference.sessions import delete_catalog_sessions
from moodloop.runtime.worker import Work


def forget_catalog(work: Work, catalog: str) -> None:
    delete_catalog_sessions(work.runtime.db, work.tenant, catalog)


TASKS = (forget_catalog,)
