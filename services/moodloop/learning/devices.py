"""Where PyTorch runs, and at what precision."""

from functools import cache

import torch


@cache
def best_device() -> torch.device:
    """Return CUDA or MPS if there is one, and otherwise the CPU."""
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def autocast(device: torch.device) -> torch.autocast:
    """Return a context that computes in bf16 where the hardware has it, and in fp32 elsewhere.

    bf16 has the range of fp32, so gradients need no scaling.
    """
    return torch.autocast(device.type, torch.bfloat16, enabled=_has_bf16(device.type))


@cache
def _has_bf16(kind: str) -> bool:
    if kind == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return kind == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
