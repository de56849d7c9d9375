from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.worker import Task


def forget_map(runtime: Runtime, catalog: Catalog) -> None:
    pass


TASKS: tuple[Task, ...] = ()
