"""Runs jobs, one at a time in each process.

Nothing forks: gRPC, ONNX Runtime and macOS all forbid it. More work at once takes more processes.
"""

import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import structlog
from celery.exceptions import CPendingDeprecationWarning, SecurityWarning
from opentelemetry.trace import SpanKind

from moodloop.runtime import tracing
from moodloop.runtime.chores import repeating
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Internal, ServiceError, Unavailable
from moodloop.runtime.jobs import LEASE_SECONDS, Claim, Job
from moodloop.runtime.metrics import JOB_SECONDS
from moodloop.runtime.status import explain

MAX_ATTEMPTS = 3
_RETRY_SECONDS = 2


@dataclass(frozen=True)
class Work:
    """What a task is given before its own arguments."""

    runtime: Runtime
    tenant: str
    attempt: int


Task = Callable[..., list[Job] | None]
"""Takes Work and the job's arguments, and returns the jobs that follow. It may run more than once."""


def run_worker(runtime: Runtime, tasks: Mapping[str, Task], queues: Sequence[str]) -> None:
    """Work until SIGTERM, which lets the job in hand finish."""
    # They are about pickled messages, which we refuse, and canceling tasks, which the ledger makes needless.
    for category in (SecurityWarning, CPendingDeprecationWarning):
        warnings.filterwarnings("ignore", category=category)
    celery = runtime.jobs.celery
    for name, task in tasks.items():
        celery.task(name=name, typing=False)(_delivery(runtime, task))
    quiet = {"quiet": True, "without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    celery.Worker(queues=list(queues), pool="solo", concurrency=1, **quiet).start()


def _delivery(runtime: Runtime, task: Task) -> Callable[[str], None]:
    def deliver(job_id: str) -> None:
        if not (claim := runtime.jobs.claim(job_id)):
            return
        job, started = claim.job, time.perf_counter()
        with tracing.continuing(job.task, SpanKind.CONSUMER, claim.headers):
            tracing.note(tenant=job.tenant)
            outcome = _run(runtime, task, claim)
            seconds = time.perf_counter() - started
            JOB_SECONDS.labels(job.task, outcome).observe(seconds)
            structlog.get_logger().info("job", task=job.task, outcome=outcome, seconds=round(seconds, 3))
            # A tenant does not pay for our outages, nor for upkeep such as a change of encoder.
            if outcome != "waiting" and (job.operation or job.queue == "short"):
                runtime.quotas.count_compute(job.tenant, seconds)

    return deliver


def _run(runtime: Runtime, task: Task, claim: Claim) -> str:
    job = claim.job
    if claim.attempt > MAX_ATTEMPTS:
        cause = "It may have run out of memory. The server's log has the details."
        return _give_up(runtime, claim, Internal("WORKER_LOST", f"The work stopped its worker three times. {cause}"))
    try:
        with repeating(LEASE_SECONDS / 4, partial(runtime.jobs.renew, claim), at_once=False):
            following = task(Work(runtime, job.tenant, claim.attempt), **job.arguments) or []
    except Exception as raised:
        error = explain(raised)
        tracing.mark_failed(error.reason)
        if isinstance(error, Unavailable):
            runtime.jobs.retry(claim, _RETRY_SECONDS, counts=False)
            runtime.operations.report_wait(job.tenant, job.operation, str(error).removesuffix(" Try again shortly."))
            return "waiting"
        if isinstance(error, Internal) and claim.attempt < MAX_ATTEMPTS:
            runtime.jobs.retry(claim, _RETRY_SECONDS, counts=True)
            return "retried"
        return _give_up(runtime, claim, error)
    runtime.jobs.finish(claim, [*following, job.then] if job.then else following)
    return "done"


def _give_up(runtime: Runtime, claim: Claim, error: ServiceError) -> str:
    structlog.get_logger().warning("job given up", task=claim.job.task, reason=error.reason)
    runtime.operations.fail(claim.job.tenant, claim.job.operation, error)
    runtime.jobs.finish(claim, [])
    return "failed" if isinstance(error, Internal) else "refused"
