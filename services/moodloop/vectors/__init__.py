"""Aspect vectors on disk and in memory, and their nearest neighbors."""

from moodloop.vectors.index import squared_distances
from moodloop.vectors.shards import Shard, indexed, read_shard, shard_bytes, to_numbers, to_uid
from moodloop.vectors.table import VectorTable, find_sorted

__all__ = [
    "Shard",
    "VectorTable",
    "find_sorted",
    "indexed",
    "read_shard",
    "shard_bytes",
    "squared_distances",
    "to_numbers",
    "to_uid",
]
