"""Who is calling."""

from contextvars import ContextVar

from moodloop.runtime.database import Record
from moodloop.v1 import access_pb2


class Caller(Record, frozen=True):
    tenant: str
    role: access_pb2.Role.ValueType
    key: str
    user: str = ""
    """The end user of a browser token. Empty for a key."""


CALLER: ContextVar[Caller] = ContextVar("caller")


def current_caller() -> Caller:
    return CALLER.get()


def current_tenant() -> str:
    return CALLER.get().tenant


def role_name(role: access_pb2.Role.ValueType) -> str:
    return access_pb2.Role.Name(role).removeprefix("ROLE_").lower().replace("_", "-")
