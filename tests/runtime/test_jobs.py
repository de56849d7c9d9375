import sys
from pathlib import Path

import pytest

from moodloop.cli.laptop.processes import Child, restart_dead, stop
from moodloop.runtime.chores import repeating
from moodloop.runtime.jobs import Job
from moodloop.v1.operations_pb2 import OperationMetadata
from tests.stacks.base import eventually


@pytest.fixture
def workers(runtime, group):
    children = [
        Child(group, f"worker-{n}", [sys.executable, Path(__file__).with_name("troubled_worker.py")]) for n in range(2)
    ]
    with repeating(0.2, runtime.jobs.resend_due), repeating(0.2, lambda: restart_dead(children)):
        yield children
    stop(children, 10)


def start(runtime, **trouble):
    job = Job(
        "test.step",
        "tenant",
        {"name": "first", **trouble},
        operation="op",
        then=Job("test.step", "tenant", {"name": "next"}),
    )

    def change(pipe):
        pipe.multi()
        runtime.operations.begin(pipe, "tenant", "op", "test", "")
        return [job]

    runtime.jobs.transaction(change)
    return job


def counts(runtime):
    eventually(lambda: not runtime.db.zcard("jobs:due"), 60)
    return [int(runtime.db.get(key) or 0) for key in ("started:first", "finished:first", "finished:next")]


def test_a_killed_workers_job_is_taken_up_again(runtime, workers):
    start(runtime, crashes=1)
    assert counts(runtime) == [2, 1, 1]


def test_a_job_that_outlasts_its_lease_and_is_delivered_again_runs_once(runtime, workers):
    job = start(runtime, seconds=8)
    eventually(lambda: runtime.db.get("started:first"))
    runtime.jobs.celery.send_task(job.task, [job.id], queue="short")
    assert counts(runtime) == [1, 1, 1]


def test_a_job_that_keeps_killing_its_worker_fails_after_three_tries(runtime, workers):
    start(runtime, crashes=99)
    assert counts(runtime) == [3, 0, 0]
    assert "stopped its worker three times" in runtime.operations.get("tenant", "op").error.message


def test_an_unexpected_error_is_retried_and_its_text_stays_in_the_log(runtime, workers):
    start(runtime, raises=99)
    assert counts(runtime) == [3, 0, 0]
    operation = runtime.operations.get("tenant", "op")
    assert operation.done and "secret" not in operation.error.message


def test_an_outage_is_waited_out_and_uses_up_no_tries(runtime, workers):
    start(runtime, waits=4)
    eventually(lambda: OperationMetadata.FromString(runtime.operations.get("tenant", "op").metadata.value).waiting_for)
    assert counts(runtime) == [5, 1, 1]


def test_a_job_whose_message_was_lost_is_sent_again(runtime, request):
    job = start(runtime)
    assert runtime.db.delete("short") == 1
    runtime.db.zadd("jobs:due", {job.id: 0})
    request.getfixturevalue("workers")
    assert counts(runtime) == [1, 1, 1]
