"""Kernels over mixes of aspects. A mix is a row of weights, one for each aspect, that sum to 1.

The Matérn 3/2 part learns "near this one", the linear part "the more the better", and the constant part
how readily this person likes anything.
"""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from moodloop.likeness.pool import Aspects, Floats
from moodloop.preference.taste.evidence import FACETS, Answer, Evidence
from moodloop.preference.taste.space import Space
from moodloop.preference.taste.traits import traits_of

_LOCAL = 9.0
_CONSTANT = 2.0
_OVERALL_INTEREST = 1.6
_STATED, _STATED_FADING = 5.0, 0.8


def candidate_mixes(space: Space) -> tuple[Floats, Floats]:
    """Return each aspect, each pair and the overall impression (H×A), and their log prior weights (H)."""
    interests = np.log(space.interests)
    presences = np.array([traits_of(name).presence for name in space.names])
    singles = np.eye(len(interests))
    mixes = np.array([*singles, *((first + second) / 2 for first, second in combinations(singles, 2))])
    log_priors = np.append(mixes @ interests, np.log(_OVERALL_INTEREST) + interests.max(initial=0))
    return np.vstack([mixes, presences / presences.sum()]), log_priors


def stated_interest(mixes: Floats, evidence: Evidence, names: Iterable[str]) -> Floats:
    """Return the log weight (H) that answers about one facet give each mix: the person has said what counts."""
    traits = [traits_of(name) for name in names]
    ages = evidence.rounds.max() - evidence.rounds
    sureness = _STATED * _STATED_FADING**ages
    whole = sureness[evidence.kinds == Answer.LIKED].sum()
    log_weights, unnamed, named = np.zeros(len(mixes)), np.ones(len(mixes)), 0.0
    for kind, facet in FACETS.items():
        if stated := sureness[evidence.kinds == kind].max(initial=0):
            presences = np.array([trait.presence * (trait.facet == facet) for trait in traits])
            share = mixes @ (presences > 0)
            # Proportions alone are a poor account of a shape, and the mean color of a color scheme.
            log_weights -= stated * (1 - (mixes > 0.3) @ presences / max(presences.sum(), 1e-6))
            unnamed, named = unnamed - share, max(named, stated)
    return log_weights - 2 * max(named - whole / 2, 0) * unnamed


def kernels_between(mixes: Floats, first: Aspects, second: Aspects | None, blind: Aspects) -> Floats:
    """Return the H×n×m kernels between n and m points, or among the first, in the points' precision.

    Where `blind` (n, by aspect) is 1, a first point is at the origin and stands for any design at all.
    """
    used = np.flatnonzero(mixes.sum(axis=0))
    names = [list(first)[index] for index in used]
    products = np.stack([first[name] @ (second or first)[name].T for name in names])
    lengths = _lengths(first, names) + 0.5 * np.stack([blind[name] for name in names])
    if second is None:
        np.einsum("aii->ai", products)[:] = lengths
    squares = lengths[:, :, None] + (_lengths(second, names) if second else lengths)[:, None, :] - 2 * products
    weights = mixes[:, used].astype(products.dtype)
    reaches = np.array([traits_of(name).reach for name in names], products.dtype)
    scaled = np.sqrt(np.tensordot(3 * weights / reaches**2, np.maximum(squares, 0), axes=1))
    # "This color" asks for that very color, not for more of whatever sets it apart.
    whole = 1 - np.max(list(blind.values()), axis=0)
    if not whole.all():
        products *= whole[:, None] * (whole if second is None else 1)
    kernels = np.tensordot(weights * _trends(names).astype(products.dtype), products, axes=1)
    kernels += _LOCAL * (1 + scaled) * np.exp(-scaled) + _CONSTANT
    return kernels


def prior_variances(mixes: Floats, points: Aspects) -> Floats:
    """Return the H×m kernels of m points with themselves."""
    return _LOCAL + _CONSTANT + mixes * _trends(points) @ _lengths(points, points)


def _trends(names: Iterable[str]) -> Floats:
    return np.array([traits_of(name).trend for name in names])


def _lengths(points: Aspects, names: Iterable[str]) -> Floats:
    return np.stack([np.einsum("ij,ij->i", points[name], points[name]) for name in names])
