"""Each aspect on a common scale, in few dimensions, so that aspects can be compared and combined."""

from dataclasses import dataclass

import numpy as np

from moodloop.preference.taste.pool import Aspects, Floats, Pool

_SAMPLE = 1500
_DIMENSIONS = 48
# The paper's descriptor counts the ground, and shows nothing else that the other color aspects do not.
_LEFT_OUT = ("hsv",)


@dataclass(frozen=True, eq=False)
class _Axes:
    center: Floats
    basis: Floats

    def place(self, vectors: Floats) -> Floats:
        return np.asarray(vectors, np.float32) @ self.basis - self.center @ self.basis


class Space:
    """Coordinates in which two random designs of the pool are about 1 apart in every aspect."""

    def __init__(self, pool: Pool) -> None:
        rows = pool.sample(_SAMPLE)
        self.names = tuple(sorted(name for name in pool.aspects if name not in _LEFT_OUT))
        self._axes = {name: _principal_axes(pool.aspects[name][rows]) for name in self.names}
        self.points = self.place(pool.aspects)

    def place(self, aspects: Aspects) -> Aspects:
        return {name: axes.place(aspects[name]) for name, axes in self._axes.items()}


def _principal_axes(sample: Floats) -> _Axes:
    size, dimensions = sample.shape
    if size < 2:
        return _Axes(np.zeros(dimensions, np.float32), np.eye(dimensions, dtype=np.float32))
    sample = np.asarray(sample, np.float32)
    center = sample.mean(axis=0)
    sample = sample - center
    basis = np.eye(dimensions, dtype=np.float32)
    if dimensions > _DIMENSIONS:
        basis = np.random.default_rng(0).standard_normal((dimensions, _DIMENSIONS), np.float32)
        for _ in range(3):
            basis = np.linalg.qr(sample.T @ (sample @ basis))[0]
    spread = float(np.sqrt(2 * np.square(sample @ basis).sum(axis=1).mean()))
    return _Axes(center, basis / (spread if spread > 1e-4 else 1))
