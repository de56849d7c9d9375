from moodloop.connections.atlas import building
from moodloop.connections.atlas.store import forget_map
from moodloop.runtime.jobs import Job
from moodloop.runtime.worker import Task, Work

__all__ = ["TASKS", "forget_map"]


def build_map(work: Work, catalog: str, operation: str, afresh: bool, is_long: bool) -> list[Job]:
    return building.build(work.runtime, work.tenant, catalog, operation, afresh, is_long)


TASKS: tuple[Task, ...] = (build_map,)
