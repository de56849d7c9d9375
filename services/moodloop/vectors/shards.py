"""Shards: immutable safetensors files that add some designs' vectors and remove others'."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

FORMAT = "1"
_DTYPES = {"U64": "<u8", "F16": "<f2"}
_ASPECT = "aspects/"


@dataclass(frozen=True)
class Shard:
    ids: NDArray[np.uint64]
    aspects: Mapping[str, NDArray[Any]]
    """Each is len(ids) × D."""
    removed: NDArray[np.uint64]


def to_numbers(uids: Iterable[str]) -> NDArray[np.uint64]:
    return np.array([int(uid, 16) for uid in uids], dtype=np.uint64)


def to_uid(number: int) -> str:
    return f"{number:016x}"


def shard_bytes(shard: Shard) -> bytes:
    aspects = {_ASPECT + name: np.ascontiguousarray(rows, np.float16) for name, rows in shard.aspects.items()}
    return safetensors.numpy.save({"ids": shard.ids, "removed": shard.removed, **aspects}, {"format": FORMAT})


def read_shard(path: Path) -> Shard:
    """Map a shard. safetensors' own NumPy reader would copy it into private memory."""
    mapped = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(mapped[:8].tobytes(), "little")
    header = json.loads(mapped[8:start].tobytes())
    if (found := header.pop("__metadata__")["format"]) != FORMAT:
        raise ValueError(f"{path.name} has shard format {found}, and this moodloop reads {FORMAT}.")
    data = mapped[start:]
    arrays = {
        name: data[slice(*entry["data_offsets"])].view(_DTYPES[entry["dtype"]]).reshape(entry["shape"])
        for name, entry in sorted(header.items())
    }
    aspects = {name.removeprefix(_ASPECT): rows for name, rows in arrays.items() if name.startswith(_ASPECT)}
    return Shard(arrays["ids"], aspects, arrays["removed"])


def merge(shards: Sequence[Shard]) -> Shard:
    """Return one shard, sorted by id, that has the same effect as these in order."""
    empty = np.empty(0, np.uint64)
    events = np.concatenate([empty, *(part for shard in shards for part in (shard.removed, shard.ids))])
    ids, from_end = np.unique(events[::-1], return_index=True)
    last = len(events) - 1 - from_end
    is_row = np.concatenate([np.empty(0, bool), *(_marks(shard) for shard in shards)])
    live = is_row[last]
    rows = (np.cumsum(is_row) - 1)[last[live]]
    filled = [shard for shard in shards if len(shard.ids)]
    names = filled[0].aspects if filled else ()
    aspects = {name: np.concatenate([shard.aspects[name] for shard in filled])[rows] for name in names}
    return Shard(ids[live], aspects, ids[~live])


def _marks(shard: Shard) -> NDArray[np.bool_]:
    return np.arange(len(shard.removed) + len(shard.ids)) >= len(shard.removed)
