"""Jobs: Celery delivers them, and a ledger in Redis sees that each is finished once.

Celery alone redelivers a task that outlasts its visibility timeout, takes minutes to notice a killed
worker, and cannot send a task in the transaction that makes it necessary. So a job is first written to
the ledger with a time at which it is due again. A worker claims it and keeps pushing that time ahead.
Whatever falls due is sent again, and a message for a job that is held or finished is dropped.
"""

import secrets
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import msgspec
import structlog

from moodloop.runtime.database import Database, Pipeline, Record, load
from moodloop.runtime.metrics import QUEUE_LENGTH, UNFINISHED_JOBS
from moodloop.runtime.names import digest
from moodloop.runtime.settings import Settings
from moodloop.runtime.tracing import onward_headers

if TYPE_CHECKING:
    from celery import Celery

Queue = Literal["short", "long", "heavy"]
QUEUES: tuple[Queue, ...] = ("short", "long", "heavy")
"""A heavy job needs PyTorch, and gains from a GPU."""
LEASE_SECONDS = 20
_QUEUED_SECONDS = 30
_DUE = "jobs:due"

T = TypeVar("T")

# Redis's clock is the only one, so that skew between machines cannot end a lease.
_NOW = "local now = tonumber(redis.call('TIME')[1])\n"
_STAGE = """
if redis.call('HSETNX', KEYS[1], 'job', ARGV[2]) == 1 then
  redis.call('HSET', KEYS[1], 'headers', ARGV[4])
  redis.call('ZADD', KEYS[2], now + ARGV[3], ARGV[1])
end
"""
_CLAIM = """
local job, holder = unpack(redis.call('HMGET', KEYS[1], 'job', 'holder'))
if not job or (holder and tonumber(redis.call('ZSCORE', KEYS[2], ARGV[1])) > now) then return nil end
redis.call('HSET', KEYS[1], 'holder', ARGV[2])
redis.call('ZADD', KEYS[2], now + ARGV[3], ARGV[1])
return {job, redis.call('HINCRBY', KEYS[1], 'attempts', 1), redis.call('HGET', KEYS[1], 'headers')}
"""
_EXTEND = """
if redis.call('HGET', KEYS[1], 'holder') ~= ARGV[2] then return 0 end
redis.call('ZADD', KEYS[2], now + ARGV[3], ARGV[1])
if ARGV[4] then redis.call('HINCRBY', KEYS[1], 'attempts', ARGV[4]) end
return 1
"""
# A job that is only waiting its turn is sent again ever more rarely, so that copies do not pile up.
_TAKE_DUE = """
local found = {}
for _, id in ipairs(redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, 200)) do
  local key = 'job:' .. id
  if redis.call('HDEL', key, 'holder') == 1 then redis.call('HDEL', key, 'resends') end
  local resends = redis.call('HINCRBY', key, 'resends', 1)
  redis.call('ZADD', KEYS[1], now + ARGV[1] * math.min(resends, 10), id)
  table.insert(found, redis.call('HGET', key, 'job'))
end
return found
"""


class Job(Record, frozen=True):
    task: str
    """Such as "catalog.plan_ingest". It lets one service ask another for work without importing it."""
    tenant: str
    arguments: dict[str, Any] = msgspec.field(default_factory=dict)
    queue: Queue = "short"
    operation: str = ""
    """The operation that fails if this job does."""
    then: "Job | None" = None
    """Sent when this job has succeeded."""

    @property
    def id(self) -> str:
        """Equal jobs are one job for as long as the first is unfinished."""
        return digest(msgspec.json.encode(self, order="sorted").decode())


class Claim(Record, frozen=True):
    job: Job
    holder: str
    attempt: int
    headers: dict[str, str]
    """Of the request that led to the job."""


class Jobs:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._settings = settings
        self._claim, self._extend, self._take_due = (
            db.register_script(_NOW + script) for script in (_CLAIM, _EXTEND, _TAKE_DUE)
        )

    @cached_property
    def celery(self) -> "Celery":
        from moodloop.runtime.broker import celery_app

        return celery_app(self._settings)

    def transaction(self, change: Callable[[Pipeline], Iterable[Job] | None], *watched: str) -> None:
        """Make a change and record the jobs that it returns, both or neither. Then send them.

        `change` may read, and must call `multi()` before it writes. It runs again if a watched key
        changes in the meantime.
        """

        headers = msgspec.json.encode(onward_headers())

        def attempt(pipe: Pipeline) -> list[Job]:
            jobs = list(change(pipe) or ())
            if jobs and not pipe.explicit_transaction:
                pipe.multi()
            for job in jobs:
                pipe.eval(_NOW + _STAGE, 2, _key(job.id), _DUE, job.id, job.dump(), _QUEUED_SECONDS, headers)
            return jobs

        self._publish(self._db.transaction(attempt, *watched, value_from_callable=True))

    def send(self, job: Job) -> None:
        if not self._db.exists(_key(job.id)):
            self.transaction(lambda _: [job])

    def resend_due(self) -> None:
        self._publish(load(Job, job) for job in self._take_due([_DUE], [_QUEUED_SECONDS]))

    def measure(self) -> None:
        UNFINISHED_JOBS.set(self._db.zcard(_DUE))
        for queue in QUEUES:
            QUEUE_LENGTH.labels(queue).set(self._db.llen(queue))

    def claim(self, job_id: str) -> Claim | None:
        holder = secrets.token_hex(8)
        found = self._claim([_key(job_id), _DUE], [job_id, holder, LEASE_SECONDS])
        return Claim(load(Job, found[0]), holder, found[1], load(dict[str, str], found[2])) if found else None

    def renew(self, claim: Claim) -> None:
        self._extend([_key(claim.job.id), _DUE], [claim.job.id, claim.holder, LEASE_SECONDS])

    def retry(self, claim: Claim, seconds: int, *, counts: bool) -> None:
        self._extend([_key(claim.job.id), _DUE], [claim.job.id, claim.holder, seconds, 0 if counts else -1])

    def finish(self, claim: Claim, following: list[Job]) -> None:
        key = _key(claim.job.id)

        def change(pipe: Pipeline) -> list[Job]:
            if pipe.hget(key, "holder") != claim.holder:
                return []
            pipe.multi()
            pipe.delete(key)
            pipe.zrem(_DUE, claim.job.id)
            return following

        self.transaction(change, key)

    def _publish(self, jobs: Iterable[Job]) -> None:
        from kombu.exceptions import OperationalError

        for job in jobs:
            try:
                self.celery.send_task(job.task, [job.id], queue=job.queue)
            except OperationalError as error:
                structlog.get_logger().warning("job left for the ledger to send", error=str(error))


def _key(job_id: str) -> str:
    return f"job:{job_id}"
