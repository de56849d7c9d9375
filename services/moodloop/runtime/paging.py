"""Pages of a list (AIP-158). A token holds a place in the order, so changes never shift a page."""

import base64
import itertools
from collections.abc import Collection, Iterable, Sequence
from typing import Protocol, TypeVar

from google.protobuf.message import Message

from moodloop.runtime.database import Database
from moodloop.runtime.errors import Invalid

M = TypeVar("M", bound=Message)


class PageRequest(Protocol):
    @property
    def page_size(self) -> int: ...
    @property
    def page_token(self) -> str: ...


def page_of(places: Iterable[str], request: PageRequest) -> tuple[list[str], str]:
    """Return one page of a small collection, sorted, and the next page's token."""
    after = _place(request)
    return _cut(sorted(place for place in places if place > after), _size(request))


def page_of_index(
    db: Database, key: str, prefix: str, request: PageRequest, without: Collection[str] = ()
) -> tuple[list[str], str]:
    """Do the same for the members of a sorted set that begin with `prefix`, less that prefix.

    Those that end in one of the ids `without` are passed over.
    """
    size = _size(request)
    members = db.zrangebylex(key, f"({prefix}{_place(request)}", prefix_end(prefix), 0, size + 1 + len(without))
    return _cut([member[len(prefix) :] for member in members if member[-16:] not in without], size)


def page_of_range(length: int, request: PageRequest) -> tuple[range, str]:
    """Do the same for the positions in a list that only grows."""
    last = _place(request)
    if last and not (last.isdecimal() and len(last) < 10):
        raise _bad_token()
    start = int(last) + 1 if last else 0
    page = range(start, min(start + _size(request), length))
    return page, _token(str(page[-1])) if page.stop < length else ""


def fit_page(items: Sequence[M], places: Sequence[object], token: str) -> tuple[Sequence[M], str]:
    """End a page early where it would pass gRPC's default limit on a message."""
    sizes = itertools.accumulate(item.ByteSize() for item in items)
    fitting = sum(size < 4_000_000 for size in sizes)
    return (items, token) if fitting == len(items) else (items[:fitting], _token(str(places[fitting - 1])))


def prefix_end(prefix: str) -> bytes:
    # No UTF-8 text has the byte 0xff.
    return b"(" + prefix.encode() + b"\xff"


def _size(request: PageRequest) -> int:
    if request.page_size < 0:
        raise Invalid("OUT_OF_RANGE", "The page size cannot be negative.")
    return min(request.page_size or 100, 1000)


def _cut(places: list[str], size: int) -> tuple[list[str], str]:
    return places[:size], _token(places[size - 1]) if len(places) > size else ""


def _token(place: str) -> str:
    return base64.b64encode(place.encode(), b"-_").decode()


def _place(request: PageRequest) -> str:
    try:
        return base64.b64decode(request.page_token, b"-_", validate=True).decode()
    except ValueError:
        raise _bad_token() from None


def _bad_token() -> Invalid:
    return Invalid("BAD_PAGE_TOKEN", "The page token is not one that this list gave out.")
