"""Stores sessions."""

import secrets
import time
from collections.abc import Callable, Iterable, Sequence

from moodloop.preference.history import Entry, OpenRound
from moodloop.preference.steering import Steering
from moodloop.preference.taste import METHODS, MODELS
from moodloop.runtime.callers import Caller
from moodloop.runtime.catalogs import Catalog, catalog_by_uid, get_catalog
from moodloop.runtime.database import Database, Pipeline, Record, load, tenant_key
from moodloop.runtime.errors import Invalid, check_length, quoted
from moodloop.runtime.names import digest, id_in, new_id, not_found
from moodloop.runtime.paging import PageRequest, page_of_index, prefix_end
from moodloop.runtime.times import newest_first
from moodloop.v1 import preference_pb2 as pb


class Session(Record, frozen=True):
    tenant: str
    uid: str
    catalog: str
    owner: str
    seed: int
    model: str
    method: str
    created: float
    round: int = 1
    open_round: OpenRound | None = None
    steering: Steering = Steering()
    finished: bool = False

    def key(self, part: str) -> str:
        return _key(self.tenant, self.uid, part)


def new_session(caller: Caller, catalog: Catalog, asked: pb.Session, steering: Steering, request_id: str) -> Session:
    check_length("The owner", asked.owner, 500)
    return Session(
        tenant=caller.tenant,
        uid=new_id(request_id, caller.tenant, caller.user or asked.owner, catalog.uid),
        catalog=catalog.uid,
        owner=caller.user or asked.owner,
        seed=asked.seed if asked.HasField("seed") else secrets.randbits(32),
        model=_choice("model", asked.model, MODELS),
        method=_choice("method", asked.method, METHODS),
        created=time.time(),
        steering=steering,
    )


def add_session(db: Database, session: Session, log: Sequence[Entry] = ()) -> Session:
    """Store a new session, unless this is a retry."""

    def change(pipe: Pipeline) -> Session:
        if stored := pipe.get(session.key("record")):
            return load(Session, stored)
        pipe.multi()
        pipe.set(session.key("record"), session.dump())
        if log:
            pipe.rpush(session.key("log"), *(entry.dump() for entry in log))
        pipe.zadd(_index(session.tenant), dict.fromkeys(_index_members(session), 0))
        return session

    return db.transaction(change, session.key("record"), value_from_callable=True)


def get_session(db: Database, caller: Caller, name: str) -> tuple[Session, Catalog]:
    session = _read(db, caller.tenant, id_in("session", name))
    catalog = session and catalog_by_uid(db, caller.tenant, session.catalog)
    if not session or not catalog or caller.user not in ("", session.owner):
        raise not_found("session", name)
    return session, catalog


def change_session(
    db: Database, caller: Caller, name: str, change: Callable[[Pipeline, Session, Catalog], Session]
) -> tuple[Session, Catalog]:
    """Store what `change` returns, with any writes that it queues. If another call wins, ask it again."""

    def attempt(pipe: Pipeline) -> tuple[Session, Catalog]:
        session, catalog = get_session(db, caller, name)
        pipe.multi()
        # Also written when only the log changes, so that two calls never interleave.
        if (changed := change(pipe, session, catalog)) != session or len(pipe):
            pipe.set(session.key("record"), changed.dump())
        return changed, catalog

    return db.transaction(attempt, _key(caller.tenant, id_in("session", name), "record"), value_from_callable=True)


def list_sessions(
    db: Database, caller: Caller, catalog_name: str, request: PageRequest
) -> tuple[list[tuple[Session, Catalog]], str]:
    scope = digest(caller.user, catalog_name and get_catalog(db, caller.tenant, catalog_name).uid)
    places, token = page_of_index(db, _index(caller.tenant), scope, request)
    sessions = list(filter(None, (_read(db, caller.tenant, place[-16:]) for place in places)))
    catalogs = {uid: catalog_by_uid(db, caller.tenant, uid) for uid in {session.catalog for session in sessions}}
    return [(session, catalog) for session in sessions if (catalog := catalogs[session.catalog])], token


def read_log(db: Database, session: Session) -> list[Entry]:
    return [load(Entry, entry) for entry in db.lrange(session.key("log"), 0, -1)]


def delete_session(db: Database, session: Session) -> None:
    pipe = db.pipeline()
    pipe.delete(*map(session.key, ("record", "log", "taste")))
    pipe.zrem(_index(session.tenant), *_index_members(session))
    pipe.execute()


def delete_catalog_sessions(db: Database, tenant: str, catalog: str) -> None:
    scope = digest("", catalog)
    for member in db.zrangebylex(_index(tenant), f"[{scope}", prefix_end(scope)):
        if session := _read(db, tenant, member[-16:]):
            delete_session(db, session)


def _choice(kind: str, name: str, known: Iterable[str]) -> str:
    if (choice := name.lower() or "default") not in known:
        raise Invalid(f"UNKNOWN_{kind.upper()}", f"There is no {kind} {quoted(name)}. Choose from {', '.join(known)}.")
    return choice


def _read(db: Database, tenant: str, uid: str) -> Session | None:
    stored = db.get(_key(tenant, uid, "record"))
    return load(Session, stored) if stored else None


def _key(tenant: str, uid: str, part: str) -> str:
    return tenant_key(tenant, "session", uid, part)


def _index(tenant: str) -> str:
    return tenant_key(tenant, "sessions")


def _index_members(session: Session) -> set[str]:
    place = newest_first(session.created) + session.uid
    return {digest(owner, catalog) + place for owner in ("", session.owner) for catalog in ("", session.catalog)}
