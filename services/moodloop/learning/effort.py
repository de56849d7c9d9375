"""How much work a budget buys on this machine."""

import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import torch

Size = TypeVar("Size")

# Estimates of a device's worth in CPU cores. They only have to tell sizes apart that differ tenfold.
_CORES = {"cuda": 100, "mps": 15}
_MOST_THREADS = 16


def effort(device: torch.device, seconds: float) -> float:
    """Return about how many seconds one core would need for what the device does in `seconds`."""
    return seconds * (_CORES.get(device.type) or usable_cores() ** 0.7)


def size_for(effort: float, sizes: Mapping[float, Size]) -> Size:
    """Return the largest size that the effort can train. `sizes` are by the least effort that each needs, from 0."""
    return sizes[max(least for least in sizes if least <= effort)]


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """Heed the process's affinity and a container's CPU limit, of which `os.cpu_count` knows nothing."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us")):
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((cgroup / file).read_text() for file in files).split())
            if quota > 0:
                cores = min(cores, math.floor(quota / period))
    return max(1, min(cores, _MOST_THREADS))


@contextmanager
def all_cores() -> Iterator[None]:
    """Let PyTorch use every usable core until the block ends."""
    before = torch.get_num_threads()
    torch.set_num_threads(usable_cores())
    try:
        yield
    finally:
        torch.set_num_threads(before)
