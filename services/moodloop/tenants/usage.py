"""Reports and changes quotas."""

from moodloop.runtime.callers import Caller
from moodloop.runtime.database import Database
from moodloop.runtime.errors import Invalid, check_count, quoted
from moodloop.runtime.names import last_part, not_found
from moodloop.runtime.quotas import QUOTAS, Quotas
from moodloop.tenants.directory import Tenant, get_tenant, tenant_by_uid
from moodloop.v1 import tenants_pb2 as pb
from moodloop.v1.access_pb2 import ROLE_OPERATOR


def visible_tenant(db: Database, caller: Caller, name: str) -> Tenant:
    own = tenant_by_uid(db, caller.tenant)
    if name in ("", own.name):
        return own
    if caller.role < ROLE_OPERATOR:
        raise not_found("tenant", last_part("tenant", name))
    return get_tenant(db, name)


def usage_of(quotas: Quotas, tenant: Tenant) -> pb.Usage:
    found = (pb.Quota(name=q, used=quotas.used(tenant.uid, q), limit=quotas.limit(tenant.uid, q)) for q in QUOTAS)
    return pb.Usage(tenant=tenant.name, quotas=found)


def set_quota(quotas: Quotas, caller: Caller, tenant: Tenant, name: str, limit: int | None) -> None:
    if not (quota := next((known for known in QUOTAS if known == name.lower().replace("-", "_")), None)):
        raise Invalid("UNKNOWN_QUOTA", f"There is no quota {quoted(name)}. Choose from {', '.join(QUOTAS)}.")
    check_count("The limit", limit or 0, 10**6 if quota == "request_rate" else 10**18)
    if (quota, limit, tenant.uid) == ("request_rate", 0, caller.tenant):
        raise Invalid("OUT_OF_RANGE", "A rate of 0 for your own tenant would lock you out.")
    quotas.set_limit(tenant.uid, quota, limit)
