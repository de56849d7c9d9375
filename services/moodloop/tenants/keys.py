"""Makes, lists and revokes API keys, and trades them for browser tokens."""

import secrets
import time
from contextlib import suppress

from moodloop.runtime.callers import Caller, role_name
from moodloop.runtime.credentials import KEY_INDEX, Credentials, hash_key, keys_of
from moodloop.runtime.database import Database, Pipeline, Record, load
from moodloop.runtime.errors import AlreadyExists, Forbidden, Invalid, WrongState, check_length
from moodloop.runtime.names import digest, id_in, new_id, not_found
from moodloop.runtime.paging import PageRequest, page_of
from moodloop.runtime.times import DAY, HOUR
from moodloop.tenants.directory import create_tenant, get_tenant
from moodloop.v1.access_pb2 import ROLE_DESIGNER, ROLE_OPERATOR, ROLE_VISITOR, Role

MAX_KEYS = 1000
_CONFIGURED = "operator-key"


class Key(Record, frozen=True):
    id: str
    role: Role.ValueType
    label: str
    created: float
    sha256: str


def create_key(db: Database, tenant: str, role: Role.ValueType, label: str) -> tuple[Key, str]:
    """Return the key's record and its secret."""
    check_length("The label", label, 500)
    if db.hlen(keys_of(tenant)) >= MAX_KEYS:
        raise WrongState("TOO_MANY_KEYS", f"A tenant can have {MAX_KEYS:,} keys. Revoke one first.")
    secret = f"ml_{secrets.token_hex(24)}"
    key = Key(new_id(), role, label, time.time(), hash_key(secret))
    db.transaction(lambda pipe: _add(pipe, tenant, key))
    return key, secret


def list_keys(db: Database, tenant: str, request: PageRequest) -> tuple[list[Key], str]:
    keys = (load(Key, stored) for stored in db.hvals(keys_of(tenant)))
    by_age = {f"{key.created:017.6f}{key.id}": key for key in keys}
    places, token = page_of(by_age, request)
    return [by_age[place] for place in places], token


def revoke_key(db: Database, caller: Caller, name: str) -> None:
    if not (stored := db.hget(keys_of(caller.tenant), id_in("key", name))):
        raise not_found("key", name)
    key = load(Key, stored)
    check_grant(key.role, caller.role)
    if key.id == caller.key:
        raise WrongState("KEY_IN_USE", "A key cannot revoke itself. Make another, and revoke it with that.")
    if key.id == db.get(_CONFIGURED):
        raise WrongState("KEY_IN_USE", "This key comes from MOODLOOP_OPERATOR_KEY. Change that to replace it.")
    db.transaction(lambda pipe: _remove(pipe, caller.tenant, key))


def install_operator_key(db: Database, secret: str) -> None:
    """Give the tenant "default" the key in the settings, in place of the one that was there before."""
    with suppress(AlreadyExists):
        create_tenant(db, "default")
    tenant = get_tenant(db, "tenants/default").uid
    sha256 = hash_key(secret)
    key = Key(digest(sha256), ROLE_OPERATOR, "from the settings", time.time(), sha256)

    def change(pipe: Pipeline) -> None:
        if (previous := pipe.get(_CONFIGURED)) == key.id:
            return
        stored = previous and pipe.hget(keys_of(tenant), previous)
        pipe.multi()
        if stored:
            _remove(pipe, tenant, load(Key, stored))
        _add(pipe, tenant, key)
        pipe.set(_CONFIGURED, key.id)

    db.transaction(change, _CONFIGURED)


def browser_token(
    credentials: Credentials, caller: Caller, user: str, role: Role.ValueType, seconds: int | None
) -> tuple[str, int]:
    """Return the token and the time at which it expires."""
    if caller.user:
        raise Forbidden("KEY_NEEDED", "A browser token cannot make another. Use an API key.")
    if not user:
        raise Invalid("NO_USER", "A browser token needs the id of the end user whom it stands for.")
    check_length("The user", user, 500)
    seconds = HOUR if seconds is None else seconds
    if not 0 < seconds <= DAY:
        raise Invalid("OUT_OF_RANGE", "A browser token lasts from a second to 24 hours.")
    role = role or min(ROLE_VISITOR, caller.role)
    check_grant(role, min(ROLE_DESIGNER, caller.role))
    expires = int(time.time()) + seconds
    return credentials.browser_token(Caller(caller.tenant, role, caller.key, user), expires), expires


def check_grant(role: Role.ValueType, highest: Role.ValueType) -> None:
    if role not in Role.values():
        raise Invalid("BAD_ROLE", f"There is no role {role}.")
    if role > highest:
        message = f"The {role_name(role)} role is out of reach here: the highest is {role_name(highest)}."
        raise Forbidden("ROLE_TOO_LOW", message)


def _add(pipe: Pipeline, tenant: str, key: Key) -> None:
    pipe.hset(keys_of(tenant), key.id, key.dump())
    pipe.hset(KEY_INDEX, key.sha256, Caller(tenant, key.role, key.id).dump())


def _remove(pipe: Pipeline, tenant: str, key: Key) -> None:
    pipe.hdel(keys_of(tenant), key.id)
    pipe.hdel(KEY_INDEX, key.sha256)
