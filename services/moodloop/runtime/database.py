"""The form that records take in Redis."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias, TypeVar

import msgspec

from moodloop.runtime.errors import WrongState

FORMAT = "1"

# redis-py types every reply as text or bytes or an awaitable, which no call site could use unaided.
Database: TypeAlias = Any
Pipeline: TypeAlias = Any

T = TypeVar("T")


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Stored as JSON. The `format` key holds the version of all records together."""

    def dump(self) -> bytes:
        return msgspec.json.encode(self)


def load(kind: type[T], stored: str | bytes) -> T:
    return msgspec.json.decode(stored, type=kind)


def check_format(db: Database) -> None:
    stored = db.set("format", FORMAT, nx=True, get=True) or FORMAT
    if stored != FORMAT:
        raise WrongState(
            "UNKNOWN_FORMAT", f"The data has format {stored}, and this moodloop reads {FORMAT}. Upgrade it."
        )


def tenant_key(tenant: str, *parts: str) -> str:
    """Name a key of a tenant's. The parts are our own words and ids, never a caller's text."""
    return ":".join(("t", tenant, *parts))


def batches(items: Sequence[T], size: int = 2000) -> Iterator[Sequence[T]]:
    """Cut work into commands that are short enough not to hold up Redis's other clients."""
    return (items[start : start + size] for start in range(0, len(items), size))
