"""What each tenant may use, and what it has used."""

import math
import time
from typing import Literal, get_args

from moodloop.runtime.database import Database, Pipeline, tenant_key
from moodloop.runtime.errors import OverQuota
from moodloop.runtime.metrics import QUOTA_REFUSALS
from moodloop.runtime.operations import running_key
from moodloop.runtime.settings import Settings
from moodloop.runtime.times import DAY, HOUR

Quota = Literal["request_rate", "designs", "bytes", "operations", "compute_minutes"]
QUOTAS: tuple[Quota, ...] = get_args(Quota)

_REFUSALS: dict[Quota, tuple[str, float]] = {
    "request_rate": ("{limit:,} calls a second is used up. Retry in {seconds:.1f} seconds.", 1),
    "designs": ("{limit:,} designs would be passed. Retry once you have deleted some or it is raised.", HOUR),
    "bytes": ("{limit:,} bytes would be passed. Retry once it is raised, or a day after deleting designs.", HOUR),
    "operations": ("{limit:,} operations at once is used up. Retry when one ends, or in {seconds:.0f} seconds.", 10),
    "compute_minutes": ("{limit:,} compute minutes a day is used up. Retry after midnight UTC.", DAY),
}

# A bucket that holds two seconds of calls. It is stored as the time at which it is full again.
_TAKE_CALL = """
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local rate = tonumber(redis.call('HGET', KEYS[2], 'request_rate') or ARGV[1])
if rate == 0 then return {0, 60000} end
local full = math.max(now, tonumber(redis.call('GET', KEYS[1]) or 0)) + 1 / rate
if full - now > 2 then return {rate, math.ceil((full - now - 2) * 1000)} end
redis.call('SET', KEYS[1], string.format('%.6f', full), 'EX', 3)
"""


def count_usage(pipe: Pipeline, tenant: str, quota: Quota, amount: int) -> None:
    pipe.hincrby(usage_key(tenant), quota, amount)


def usage_key(tenant: str) -> str:
    return tenant_key(tenant, "usage")


class Quotas:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._defaults = {quota: getattr(settings, f"quota_{quota}") for quota in QUOTAS}
        self._take_call = db.register_script(_TAKE_CALL)

    def limit(self, tenant: str, quota: Quota) -> int:
        return int(self._db.hget(tenant_key(tenant, "quotas"), quota) or self._defaults[quota])

    def set_limit(self, tenant: str, quota: Quota, limit: int | None) -> None:
        """None goes back to the deployment's default."""
        if limit is None:
            self._db.hdel(tenant_key(tenant, "quotas"), quota)
        else:
            self._db.hset(tenant_key(tenant, "quotas"), quota, limit)

    def used(self, tenant: str, quota: Quota) -> float:
        match quota:
            case "request_rate":
                behind = float(self._db.get(tenant_key(tenant, "rate")) or 0) - time.time()
                return math.ceil(max(0, behind) * self.limit(tenant, quota) / 2)
            case "operations":
                return self._db.scard(running_key(tenant))
            case "compute_minutes":
                return float(self._db.get(_compute_key(tenant)) or 0) / 60
            case _:
                return int(self._db.hget(usage_key(tenant), quota) or 0)

    def take_call(self, tenant: str) -> None:
        keys = [tenant_key(tenant, "rate"), tenant_key(tenant, "quotas")]
        if refused := self._take_call(keys, [self._defaults["request_rate"]]):
            raise _over("request_rate", refused[0], max(refused[1] / 1000, 0.1))

    def check(self, tenant: str, quota: Quota, more: float) -> None:
        if more > 0 and self.used(tenant, quota) + more > (limit := self.limit(tenant, quota)):
            raise _over(quota, limit, _REFUSALS[quota][1])

    def check_operation(self, tenant: str) -> None:
        self.check(tenant, "operations", 1)
        self.check_compute(tenant)

    def check_compute(self, tenant: str) -> None:
        if self.used(tenant, "compute_minutes") >= (limit := self.limit(tenant, "compute_minutes")):
            raise _over("compute_minutes", limit, DAY - time.time() % DAY)

    def count_compute(self, tenant: str, seconds: float) -> None:
        key = _compute_key(tenant)
        self._db.pipeline().incrbyfloat(key, seconds).expire(key, 2 * DAY).execute()


def _compute_key(tenant: str) -> str:
    return tenant_key(tenant, "compute", str(int(time.time() // DAY)))


def _over(quota: Quota, limit: int, seconds: float) -> OverQuota:
    QUOTA_REFUSALS.labels(quota).inc()
    message = f"The {quota} quota of " + _REFUSALS[quota][0].format(limit=limit, seconds=seconds)
    return OverQuota(quota, message, seconds)
