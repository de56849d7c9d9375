"""Aspect vectors on disk and in memory."""

from moodloop.vectors.shards import Shard, merge, read_shard, shard_bytes, to_numbers, to_uid
from moodloop.vectors.table import VectorTable

__all__ = ["Shard", "VectorTable", "merge", "read_shard", "shard_bytes", "to_numbers", "to_uid"]
