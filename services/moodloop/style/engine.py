"""PyTorch, as a recipe needs it. Importing this loads it."""

from functools import lru_cache
from pathlib import Path

import torch

from moodloop.learning.devices import best_device
from moodloop.learning.effort import usable_cores
from moodloop.style.transfer.features import VggFeatures
from moodloop.v1.recipes_pb2 import Recipe

# A picture of this size gains little from more.
_MOST_THREADS = 8


def features_for(recipe: Recipe, weights: Path) -> VggFeatures:
    """Set up this thread as the recipe says, or else as is best, and note in the recipe how it was set up."""
    device = torch.device("cpu") if recipe.device.startswith("cpu") else best_device()
    threads = max(1, min(recipe.threads or usable_cores(), _MOST_THREADS))
    # Our processes start with one thread for every library. OpenMP keeps this number for each thread apart.
    torch.set_num_threads(threads)
    recipe.device, recipe.threads = _kind(device), threads if device.type == "cpu" else 0
    return _loaded(weights, device)


def _kind(device: torch.device) -> str:
    if device.type == "cuda":
        return f"cuda ({torch.cuda.get_device_name(device)})"
    if device.type != "cpu":
        return device.type
    abilities = torch.cpu.get_capabilities()
    extras = (name for name in ("avx512_bf16", "amx_bf16") if abilities.get(name))
    return f"cpu ({', '.join([torch.backends.cpu.get_cpu_capability().lower(), *extras])})"


@lru_cache(2)
def _loaded(weights: Path, device: torch.device) -> VggFeatures:
    return VggFeatures(weights).to(device)
