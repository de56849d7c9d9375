from moodloop.runtime.jobs import Job
from moodloop.runtime.worker import Work
from moodloop.style.making import paint, store
from moodloop.style.network import tasks as network
from moodloop.style.progress import Reporter
from moodloop.style.runs import KEPT_SECONDS, get_run
from moodloop.v1.recipes_pb2 import Recipe
from moodloop.v1.style_pb2 import StyleResult


def make_picture(work: Work, run: str, index: int) -> list[Job]:
    runtime, record = work.runtime, get_run(work.runtime.db, work.tenant, run)
    reporter = Reporter(runtime, record, index)
    reporter.check()
    reporter.report(0)
    runtime.quotas.check_compute(work.tenant)
    recipe = Recipe.FromString(record.recipes[index])
    pixels = paint(runtime, work.tenant, recipe, reporter)
    reporter.check()
    name, made = store(runtime, record.caller, recipe, pixels).name, record.key("designs")
    runtime.db.pipeline().delete(record.key("preview")).hset(made, index, name).expire(made, KEPT_SECONDS).execute()
    reporter.report(1)
    if index + 1 < len(record.recipes):
        return [record.job(index + 1)]
    runtime.operations.succeed(work.tenant, run, StyleResult(designs=record.designs(runtime.db)))
    return []


TASKS = (make_picture, *network.TASKS)
