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
_OVERALL_INTEREST = 6.0


def candidate_mixes(names: Iterable[str]) -> tuple[Floats, Floats]:
    """Return each aspect, each pair and the overall impression (H×A), and their log prior weights (H)."""
    traits = [traits_of(name) for name in names]
    interests = np.log([trait.interest for trait in traits])
    presences = np.array([trait.presence for trait in traits])
    singles = np.eye(len(interests))
    mixes = np.array([*singles, *((first + second) / 2 for first, second in combinations(singles, 2))])
    log_priors = np.append(mixes @ interests, np.log(_OVERALL_INTEREST))
    return np.vstack([mixes, presences / presences.sum()]), log_priors


def kernels_between(mixes: Floats, first: Aspects, second: Aspects) -> Floats:
    """Return the H×n×m kernels between n and m points, in the points' precision."""
    used = np.flatnonzero(mixes.sum(axis=0))
    names = [list(first)[index] for index in used]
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
