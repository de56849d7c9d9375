"""Several aspects as one vector, in which each counts about the same."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Aspects = Mapping[str, NDArray[Any]]
"""One N × D array for each aspect."""
Scorer = Callable[[Aspects], NDArray[Any]]


def joined(aspects: Aspects, names: Sequence[str]) -> NDArray[np.float32]:
    return np.hstack([aspects[name] for name in names], dtype=np.float32)


def scaling(aspects: Aspects, names: Sequence[str]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return the center and factors under which two of these designs are about 1 apart."""
    spreads = (np.sqrt(2 * len(names) * aspects[name].var(axis=0).sum()) for name in names)
    factors = [
        np.full(aspects[name].shape[1], 1 / s if s > 1e-4 else 0) for name, s in zip(names, spreads, strict=True)
    ]
    return joined(aspects, names).mean(axis=0), np.concatenate(factors, dtype=np.float32)
