"""The record of long work: its progress and how it ended."""

import base64
import time

from google.longrunning.operations_proto_pb2 import Operation
from google.protobuf.message import Message

from moodloop.runtime.database import Database, Pipeline, tenant_key
from moodloop.runtime.errors import Canceled, ServiceError
from moodloop.runtime.names import not_found
from moodloop.runtime.paging import PageRequest, page_of_index
from moodloop.runtime.status import to_status
from moodloop.runtime.times import DAY, newest_first, timestamp
from moodloop.v1.operations_pb2 import OperationMetadata

_KEPT_SECONDS = 7 * DAY

# A late step must not bring back an operation that was deleted, nor change one that has ended.
_UPDATE = """
if redis.call('HEXISTS', KEYS[1], 'kind') == 0 or redis.call('HEXISTS', KEYS[1], 'outcome') == 1 then
  return 0
end
redis.call('HSET', KEYS[1], unpack(ARGV, 3))
if ARGV[3] == 'outcome' then
  redis.call('EXPIRE', KEYS[1], ARGV[2])
  redis.call('SREM', KEYS[2], ARGV[1])
end
return 1
"""


class Operations:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._update_script = db.register_script(_UPDATE)

    def begin(self, pipe: Pipeline, tenant: str, operation: str, kind: str, target: str) -> None:
        now = time.time()
        pipe.delete(_key(tenant, operation))
        pipe.hset(_key(tenant, operation), mapping={"kind": kind, "target": target, "created": now})
        pipe.sadd(running_key(tenant), operation)
        pipe.zadd(tenant_key(tenant, "operations"), {newest_first(now) + operation: 0})

    def report(self, tenant: str, operation: str, completed: int, total: int) -> None:
        self._update(tenant, operation, "completed", completed, "total", total, "waiting_for", "")

    def report_wait(self, tenant: str, operation: str, cause: str) -> None:
        self._update(tenant, operation, "waiting_for", cause)

    def succeed(self, tenant: str, operation: str, response: Message) -> None:
        outcome = Operation(done=True)
        outcome.response.Pack(response)
        self._end(tenant, operation, outcome)

    def fail(self, tenant: str, operation: str, error: ServiceError) -> None:
        self._end(tenant, operation, Operation(done=True, error=to_status(error)))

    def cancel(self, tenant: str, operation: str) -> None:
        self.get(tenant, operation)
        self.fail(tenant, operation, Canceled("CANCELED", "The operation was canceled."))

    def delete(self, tenant: str, operation: str) -> None:
        self.cancel(tenant, operation)
        self._db.delete(_key(tenant, operation))

    def exists(self, tenant: str, operation: str) -> bool:
        return bool(self._db.exists(_key(tenant, operation)))

    def is_running(self, tenant: str, operation: str) -> bool:
        """A task asks this at each step, and stops once it is false."""
        return bool(self._db.sismember(running_key(tenant), operation))

    def get(self, tenant: str, operation: str) -> Operation:
        if not (fields := self._db.hgetall(_key(tenant, operation))):
            raise not_found("operation", f"operations/{operation}")
        return _to_proto(operation, fields)

    def page(self, tenant: str, request: PageRequest) -> tuple[list[Operation], str]:
        index = tenant_key(tenant, "operations")
        places, token = page_of_index(self._db, index, "", request)
        found = []
        for place in places:
            if fields := self._db.hgetall(_key(tenant, place[-16:])):
                found.append(_to_proto(place[-16:], fields))
            else:
                self._db.zrem(index, place)
        return found, token

    def _end(self, tenant: str, operation: str, outcome: Operation) -> None:
        self._update(tenant, operation, "outcome", base64.b64encode(outcome.SerializeToString()))
        too_old = newest_first(time.time() - 2 * _KEPT_SECONDS)
        self._db.zremrangebylex(tenant_key(tenant, "operations"), f"({too_old}", "+")

    def _update(self, tenant: str, operation: str, *fields: object) -> None:
        keys = [_key(tenant, operation), running_key(tenant)]
        self._update_script(keys, [operation, _KEPT_SECONDS, *fields])


def running_key(tenant: str) -> str:
    return tenant_key(tenant, "running")


def _key(tenant: str, operation: str) -> str:
    return tenant_key(tenant, "operation", operation)


def _to_proto(operation: str, fields: dict[str, str]) -> Operation:
    proto = Operation.FromString(base64.b64decode(fields.get("outcome", "")))
    proto.name = f"operations/{operation}"
    metadata = OperationMetadata(
        kind=fields["kind"],
        target=fields["target"],
        completed=int(fields.get("completed", 0)),
        total=int(fields.get("total", 0)),
        waiting_for="" if proto.done else fields.get("waiting_for", ""),
        create_time=timestamp(float(fields["created"])),
    )
    proto.metadata.Pack(metadata)
    return proto
