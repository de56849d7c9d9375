"""Shards: immutable safetensors files that add some designs' vectors and remove others'."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from moodloop.vectors.index import Index, build_index

FORMAT = "1"
_DTYPES = {"U64": "<u8", "U32": "<u4", "F16": "<f2", "F32": "<f4"}
# A smaller shard is searched row by row.
_WORTH_INDEXING = 2048
_WORTH_MAPPING = 2_000_000


@dataclass(frozen=True)
class Shard:
    ids: NDArray[np.uint64]
    aspects: Mapping[str, NDArray[Any]]
    """Each is len(ids) × D."""
    removed: NDArray[np.uint64]
    indexes: Mapping[str, Index] = field(default_factory=dict)


def to_numbers(uids: Iterable[str]) -> NDArray[np.uint64]:
    return np.array([int(uid, 16) for uid in uids], dtype=np.uint64)


def to_uid(number: int) -> str:
    return f"{number:016x}"


def indexed(shard: Shard) -> Shard:
    if len(shard.ids) < _WORTH_INDEXING:
        return shard
    return replace(shard, indexes={name: build_index(vectors) for name, vectors in shard.aspects.items()})


def shard_bytes(shard: Shard) -> bytes:
    arrays = {"ids": shard.ids, "removed": shard.removed}
    arrays |= {f"aspects/{name}": np.ascontiguousarray(rows, np.float16) for name, rows in shard.aspects.items()}
    arrays |= {f"{part}/{name}": array for name, index in shard.indexes.items() for part, array in vars(index).items()}
    return safetensors.numpy.save(arrays, {"format": FORMAT})


def read_shard(path: Path) -> Shard:
    """Map a shard. safetensors' own NumPy reader would copy it into private memory."""
    # A mapping holds a file descriptor, and small shards can be many.
    mapped = (
        np.fromfile(path, np.uint8) if path.stat().st_size < _WORTH_MAPPING else np.asarray(np.memmap(path, mode="r"))
    )
    start = 8 + int.from_bytes(mapped[:8].tobytes(), "little")
    header = json.loads(mapped[8:start].tobytes())
    if (found := header.pop("__metadata__")["format"]) != FORMAT:
        raise ValueError(f"{path.name} has shard format {found}, and this moodloop reads {FORMAT}.")
    data = mapped[start:]
    arrays = {
        name: data[slice(*entry["data_offsets"])].view(_DTYPES[entry["dtype"]]).reshape(entry["shape"])
        for name, entry in sorted(header.items())
    }

    def group(part: str) -> dict[str, NDArray[Any]]:
        return {name.partition("/")[2]: array for name, array in arrays.items() if name.startswith(f"{part}/")}

    indexes = {name: Index(c, arrays[f"rows/{name}"], arrays[f"starts/{name}"]) for name, c in group("centers").items()}
    return Shard(arrays["ids"], group("aspects"), arrays["removed"], indexes)
