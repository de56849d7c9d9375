"""Stores briefs."""

from collections.abc import Callable

from moodloop.runtime.callers import Caller
from moodloop.runtime.database import Database, Pipeline, Record, load, tenant_key
from moodloop.runtime.errors import WrongState
from moodloop.runtime.limits import Limit
from moodloop.runtime.names import digest, id_in, not_found
from moodloop.runtime.paging import PageRequest, page_of_index
from moodloop.runtime.prose import Word
from moodloop.runtime.times import newest_first
from moodloop.v1.access_pb2 import ROLE_DESIGNER

MAX_BRIEFS = 10_000


class Brief(Record, frozen=True):
    uid: str
    owner: str
    created: float
    title: str = ""
    colors: tuple[str, ...] = ()
    """As they were written."""
    text: str = ""
    inspirations: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    limits: tuple[Limit, ...] = ()
    words: tuple[Word, ...] = ()
    palette: tuple[str, ...] = ()


def owner_for(caller: Caller) -> str:
    return f"users/{caller.user}" if caller.user else f"keys/{caller.key}"


def find_brief(db: Database, tenant: str, uid: str) -> Brief | None:
    stored = db.hget(_records(tenant), uid)
    return load(Brief, stored) if stored else None


def get_brief(db: Database, caller: Caller, name: str) -> Brief:
    brief = find_brief(db, caller.tenant, id_in("brief", name))
    if not brief or _viewer(caller) not in ("", brief.owner):
        raise not_found("brief", name)
    return brief


def add_brief(db: Database, tenant: str, brief: Brief) -> Brief:
    """Store a new brief, unless this is a retry."""

    def change(pipe: Pipeline) -> Brief:
        if existing := find_brief(db, tenant, brief.uid):
            return existing
        if pipe.hlen(_records(tenant)) >= MAX_BRIEFS:
            raise WrongState("TOO_MANY_BRIEFS", f"A tenant can have {MAX_BRIEFS:,} briefs. Delete one first.")
        pipe.multi()
        pipe.hset(_records(tenant), brief.uid, brief.dump())
        pipe.zadd(_index(tenant), dict.fromkeys(_index_members(brief), 0))
        return brief

    return db.transaction(change, _records(tenant), value_from_callable=True)


def change_brief(db: Database, caller: Caller, name: str, edit: Callable[[Brief], Brief]) -> Brief:
    def change(pipe: Pipeline) -> Brief:
        brief = edit(get_brief(db, caller, name))
        pipe.multi()
        pipe.hset(_records(caller.tenant), brief.uid, brief.dump())
        return brief

    return db.transaction(change, _records(caller.tenant), value_from_callable=True)


def list_briefs(db: Database, caller: Caller, request: PageRequest) -> tuple[dict[str, Brief], str]:
    """Return a page of briefs by their places in the list, and the next page's token."""
    places, token = page_of_index(db, _index(caller.tenant), digest(_viewer(caller)), request)
    return {place: brief for place in places if (brief := find_brief(db, caller.tenant, place[-16:]))}, token


def delete_brief(db: Database, tenant: str, brief: Brief) -> None:
    db.pipeline().hdel(_records(tenant), brief.uid).zrem(_index(tenant), *_index_members(brief)).execute()


def _viewer(caller: Caller) -> str:
    """Return the owner whose briefs alone the caller may see, or "" for all."""
    return "" if caller.role >= ROLE_DESIGNER else owner_for(caller)


def _records(tenant: str) -> str:
    return tenant_key(tenant, "briefs")


def _index(tenant: str) -> str:
    return tenant_key(tenant, "brief-index")


def _index_members(brief: Brief) -> set[str]:
    return {digest(owner) + newest_first(brief.created) + brief.uid for owner in ("", brief.owner)}
