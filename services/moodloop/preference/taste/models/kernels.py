"""Kernels over mixes of aspects. A mix is a row of weights, one for each aspect, that sum to 1.

The Matérn 3/2 part learns "near this one", the linear part "the more the better", and the constant part
how readily this person likes anything.
"""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from moodloop.preference.taste.pool import Aspects, Floats
from moodloop.preference.taste.traits import traits_of

_LOCAL = 9.0
_LINEAR = 8.0
_CONSTANT = 2.0


def candidate_mixes(names: Iterable[str]) -> tuple[Floats, Floats]:
    """Return every aspect alone and every pair (H×A), and the log of each one's prior weight (H)."""
    interests = np.log([traits_of(name).interest for name in names])
    singles = np.eye(len(interests))
    mixes = np.array([*singles, *((first + second) / 2 for first, second in combinations(singles, 2))])
    return mixes, mixes @ interests


def kernels_between(mixes: Floats, first: Aspects, second: Aspects) -> Floats:
    """Return the H×n×m kernels between n and m points, in the points' precision."""
    used = mixes.any(axis=0)
    names = [name for name, is_used in zip(first, used, strict=True) if is_used]
    products = np.stack([first[name] @ second[name].T for name in names])
    squares = _lengths(first, names)[:, :, None] + _lengths(second, names)[:, None, :] - 2 * products
    weights = mixes[:, used].astype(products.dtype)
    reaches = np.array([traits_of(name).reach for name in names], products.dtype)
    scaled = np.sqrt(np.tensordot(3 * weights / reaches**2, np.maximum(squares, 0), axes=1))
    kernels = np.tensordot(_LINEAR * weights, products, axes=1)
    kernels += _LOCAL * (1 + scaled) * np.exp(-scaled) + _CONSTANT
    return kernels


def prior_variances(mixes: Floats, points: Aspects) -> Floats:
    """Return the H×m kernels of m points with themselves."""
    return _LOCAL + _CONSTANT + _LINEAR * mixes @ _lengths(points, points)


def _lengths(points: Aspects, names: Iterable[str]) -> Floats:
    return np.stack([np.einsum("ij,ij->i", points[name], points[name]) for name in names])
