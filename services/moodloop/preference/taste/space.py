"""Each aspect on a common scale, in few dimensions, so that aspects can be compared and combined."""

from dataclasses import dataclass

import numpy as np

from moodloop.likeness.distances import typical_distance
from moodloop.likeness.pool import Aspects, Floats, Pool
from moodloop.preference.taste.traits import traits_of

_SAMPLE = 1500
_DIMENSIONS = 96
_POWER_STEPS = 2
_FURTHEST = 4.0
# Among shoes, a taste is as often about color or shape. Among all sorts of things, it is first about the sort.
_LOOK_SPREADS, _LOOK_INTEREST = (0.95, 1.2), (0.8, 9.0)
# These count the ground, or repeat the shape, or are a list, in which distances mean nothing.
_LEFT_OUT = ("hsv", "dominant", "figure", "form", "palette")


class Space:
    """Coordinates, centered on the pool, in which two of its designs are about 1 apart in every aspect."""

    def __init__(self, pool: Pool) -> None:
        rows = pool.sample(_SAMPLE)
        self.names = tuple(sorted(name for name in pool.aspects if name not in _LEFT_OUT))
        kinds = float(np.interp(typical_distance(pool, "look"), _LOOK_SPREADS, _LOOK_INTEREST))
        self.interests = np.array([traits_of(name).interest * (kinds if name == "look" else 1) for name in self.names])
        self._axes = {name: _Axes.of(pool.aspects[name][rows], traits_of(name).angular) for name in self.names}

    def place(self, aspects: Aspects) -> Aspects:
        """Return the coordinates of any n designs, as n×d for each of `names`."""
        return {name: axes.place(aspects[name]) for name, axes in self._axes.items()}


def points_of(pool: Pool) -> Aspects:
    """Return the coordinates of the pool's own designs."""
    return pool.mapped(pool.derived(Space).place)


@dataclass(frozen=True, eq=False)
class _Axes:
    center: Floats
    basis: Floats
    angular: bool

    @classmethod
    def of(cls, sample: Floats, angular: bool) -> "_Axes":
        sample = np.asarray(sample, np.float32)
        size = max(len(sample), 1)
        center = (sample.sum(axis=0, dtype=np.float64) / size).astype(np.float32)
        sample = sample - center
        basis = _principal_axes(sample)
        spread = float(np.sqrt(2 * np.square(sample @ basis).sum() / size))
        return cls(center, basis / (spread if spread > 1e-4 else 1), angular)

    def place(self, vectors: Floats) -> Floats:
        points = np.asarray(vectors, np.float32) @ self.basis - self.center @ self.basis
        radii = np.sqrt(np.einsum("ij,ij->i", points, points))[:, None] + 1e-6
        # Without a limit, one design far outside a uniform catalog would swamp a fit.
        points *= np.sqrt(0.5) / radii if self.angular else np.minimum(_FURTHEST / radii, 1)
        return points.astype(np.float32, copy=False)


def _principal_axes(sample: Floats) -> Floats:
    """Return D×d orthonormal columns, most variance first, by randomized subspace iteration."""
    dimensions = sample.shape[1]
    if dimensions <= _DIMENSIONS:
        basis = np.eye(dimensions, dtype=np.float32)
    else:
        basis = np.random.default_rng(0).standard_normal((dimensions, _DIMENSIONS), np.float32)
        for _ in range(_POWER_STEPS):
            # The small share of the old basis fills the dimensions that a tiny catalog does not span.
            basis = np.linalg.qr(sample.T @ (sample @ basis) + 1e-4 * basis)[0]
    reduced = sample @ basis
    return basis @ np.linalg.eigh(reduced.T @ reduced)[1][:, ::-1]
