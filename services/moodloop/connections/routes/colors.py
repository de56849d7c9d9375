"""Colors as a gradient sees them."""

import numpy as np
from skimage.color import deltaE_ciede2000

from moodloop.likeness.pool import Flags, Floats

_LEAST_CHROMA = 7
_LEAST_SHARE = 0.05
_ANOTHER_COLOR = 30


def differences(labs: Floats) -> Floats:
    """Return ΔE2000 between each two of C × 3 colors."""
    first, second = np.triu_indices(len(labs), 1)
    found = np.zeros((len(labs), len(labs)), np.float32)
    found[first, second] = deltaE_ciede2000(labs[first], labs[second])
    return found + found.T


def chroma(labs: Floats) -> Floats:
    return np.hypot(labs[..., 1], labs[..., 2])


def is_gray(palettes: Floats) -> Flags:
    """For N `palette` aspects: whether the object is all black, white and gray."""
    swatches = _swatches(palettes)
    # A tint shows at a lower chroma where there is room for little: in dark brown, or in pale pink.
    least = _LEAST_CHROMA * np.interp(swatches[..., 0], (10, 35, 70, 90), (0.55, 1, 1, 0.6))
    return (swatches[..., 3] * (chroma(swatches) >= least)).sum(axis=1) < _LEAST_SHARE


def mottling(palettes: Floats) -> Floats:
    """For N `palette` aspects: 0 if the object has one color, and about 1 if its mean color is nowhere to be seen."""
    labs, shares = np.split(_swatches(palettes), [3], axis=2)
    means = (labs * shares).sum(axis=1, keepdims=True) / shares.sum(axis=1, keepdims=True)
    return (np.linalg.norm(labs - means, axis=2) * shares[..., 0]).sum(axis=1) / _ANOTHER_COLOR


def _swatches(palettes: Floats) -> Floats:
    return palettes.reshape(len(palettes), palettes.shape[1] // 4, 4)
