"""Stores uploads by their content, and deletes those that nothing uses."""

import hashlib
import tempfile
import time
from collections.abc import Iterable, Sequence

from moodloop.imaging import MAX_BYTES
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Database, Pipeline, tenant_key
from moodloop.runtime.errors import Invalid, Unavailable, check_count
from moodloop.runtime.images import ORIGINAL, SIZES, image_key, no_upload, uploads_key, uses_key
from moodloop.runtime.names import check_sha256
from moodloop.runtime.quotas import usage_key
from moodloop.runtime.times import DAY

TOO_LARGE = f"the file is larger than {MAX_BYTES // 1_000_000} MB. Export a smaller one."
_MAX_FILES = 10_000

_RECORD = """
for i = 1, #ARGV, 2 do
  if redis.call('HSETNX', KEYS[1], ARGV[i], ARGV[i + 1]) == 1 then
    redis.call('HINCRBY', KEYS[2], 'bytes', ARGV[i + 1])
  end
end
"""
_TAKE_UNUSED = """
local touched, uses, stored, sweeping, usage = unpack(KEYS)
for _, sha in ipairs(redis.call('ZRANGE', touched, '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, 500)) do
  redis.call('ZREM', touched, sha)
  if tonumber(redis.call('HGET', uses, sha) or 0) <= 0 then
    redis.call('HDEL', uses, sha)
    redis.call('HINCRBY', usage, 'bytes', 0 - (redis.call('HGET', stored, sha) or 0))
    redis.call('HDEL', stored, sha)
    redis.call('SADD', sweeping, sha)
  end
end
return redis.call('SMEMBERS', sweeping)
"""


def store_uploads(runtime: Runtime, tenant: str, messages: Iterable[Iterable[tuple[bytes, bool]]]) -> list[str]:
    """Store a stream of files, each given as parts of which the last is marked. Return their hashes."""
    hashes: list[str] = []
    file = _Arriving()
    for parts in messages:
        complete = []
        for data, last in parts:
            file.write(data)
            if last:
                complete.append(file)
                file = _Arriving()
                check_count("The number of files", len(hashes) + len(complete), _MAX_FILES)
        hashes += _store(runtime, tenant, complete)
    if file.size:
        raise Invalid("UPLOAD_CUT_SHORT", "The upload ends in the middle of a file. Mark each file's last part.")
    return hashes


def missing_uploads(db: Database, tenant: str, hashes: Sequence[str]) -> list[str]:
    """Return the contents that are not stored, and keep the others for a day."""
    if not hashes:
        return []
    for sha256 in hashes:
        check_sha256(sha256)
    pipe = db.pipeline()
    pipe.zadd(_touched(tenant), dict.fromkeys(hashes, time.time()))
    pipe.hmget(uploads_key(tenant), hashes)
    return [sha256 for sha256, size in zip(hashes, pipe.execute()[1], strict=True) if size is None]


def count_use(pipe: Pipeline, tenant: str, sha256: str, step: int) -> None:
    pipe.hincrby(uses_key(tenant), sha256, step)
    if step < 0:
        pipe.zadd(_touched(tenant), {sha256: 0}, nx=True)


def require_uploads(db: Database, tenant: str, hashes: Sequence[str]) -> None:
    if missing_uploads(db, tenant, hashes):
        raise no_upload()


def end_grace(pipe: Pipeline, tenant: str, sha256: str) -> None:
    """Let an upload go as soon as nothing uses it, even within its first day."""
    pipe.zrem(_touched(tenant), sha256)


def has_old_uploads(db: Database, tenant: str) -> bool:
    return bool(db.zcount(_touched(tenant), "-inf", time.time() - DAY))


def delete_some_unused(runtime: Runtime, tenant: str) -> None:
    keys = [_touched(tenant), uses_key(tenant), uploads_key(tenant), _sweeping(tenant), usage_key(tenant)]
    if unused := runtime.db.eval(_TAKE_UNUSED, len(keys), *keys, time.time() - DAY):
        variants = (ORIGINAL, *SIZES)
        runtime.objects.delete([image_key(tenant, sha256, variant) for sha256 in unused for variant in variants])
        runtime.db.srem(_sweeping(tenant), *unused)


class _Arriving:
    def __init__(self) -> None:
        self.content = hashlib.sha256()
        self.size = 0
        self.spool = tempfile.SpooledTemporaryFile(max_size=4_000_000)  # noqa: SIM115

    def write(self, data: bytes) -> None:
        self.size += len(data)
        if self.size > MAX_BYTES:
            raise Invalid("IMAGE_TOO_LARGE", TOO_LARGE)
        self.content.update(data)
        self.spool.write(data)


def _store(runtime: Runtime, tenant: str, files: list[_Arriving]) -> list[str]:
    hashes = [file.content.hexdigest() for file in files]
    by_hash = dict(zip(hashes, files, strict=True))
    if missing := missing_uploads(runtime.db, tenant, list(by_hash)):
        if any(runtime.db.smismember(_sweeping(tenant), missing)):
            raise Unavailable("UPLOAD_BUSY", "An old copy of this file is being deleted. Try again shortly.")
        runtime.quotas.check(tenant, "bytes", sum(by_hash[sha256].size for sha256 in missing))
        for sha256 in missing:
            by_hash[sha256].spool.seek(0)
        runtime.objects.put_all({image_key(tenant, sha256, ORIGINAL): by_hash[sha256].spool for sha256 in missing})
        sizes = (part for sha256 in missing for part in (sha256, by_hash[sha256].size))
        runtime.db.eval(_RECORD, 2, uploads_key(tenant), usage_key(tenant), *sizes)
    for file in files:
        file.spool.close()
    return hashes


def _touched(tenant: str) -> str:
    return tenant_key(tenant, "uploads-touched")


def _sweeping(tenant: str) -> str:
    return tenant_key(tenant, "uploads-sweeping")
