"""The tenants of a deployment."""

import time

from moodloop.runtime.database import Database, Pipeline, Record, load
from moodloop.runtime.errors import AlreadyExists, quoted
from moodloop.runtime.names import check_chosen_name, last_part, new_id, not_found
from moodloop.runtime.paging import PageRequest, page_of

_BY_UID = "tenants"
_NAMES = "tenant-names"


class Tenant(Record, frozen=True):
    uid: str
    name: str
    created: float


def create_tenant(db: Database, chosen: str) -> Tenant:
    check_chosen_name("tenant", chosen)
    tenant = Tenant(new_id(), f"tenants/{chosen}", time.time())

    def change(pipe: Pipeline) -> None:
        if pipe.hexists(_NAMES, tenant.name):
            raise AlreadyExists("TENANT_EXISTS", f"There already is a tenant {quoted(chosen)}.")
        pipe.multi()
        pipe.hset(_NAMES, tenant.name, tenant.uid)
        pipe.hset(_BY_UID, tenant.uid, tenant.dump())

    db.transaction(change, _NAMES)
    return tenant


def tenant_by_uid(db: Database, uid: str) -> Tenant:
    return load(Tenant, db.hget(_BY_UID, uid))


def get_tenant(db: Database, name: str) -> Tenant:
    chosen = last_part("tenant", name)
    if not (uid := db.hget(_NAMES, name)):
        raise not_found("tenant", chosen)
    return tenant_by_uid(db, uid)


def list_tenants(db: Database, request: PageRequest) -> tuple[list[Tenant], str]:
    names, token = page_of(db.hkeys(_NAMES), request)
    return [get_tenant(db, name) for name in names], token
