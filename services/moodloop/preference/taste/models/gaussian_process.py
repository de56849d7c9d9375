"""A Gaussian process classifier with a probit link, fitted by parallel expectation propagation (EP)."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack
from scipy.special import log_ndtr

from moodloop.preference.taste.pool import Floats

_DAMPING = 0.7


@dataclass(frozen=True, eq=False)
class Sites:
    """EP's Gaussian stand-ins for n answers under each of H kernels, both H×n."""

    precision: Floats
    shift: Floats


def explain(kernels: Floats, sites: Sites) -> tuple[Floats, Floats]:
    """Return weights (H×n) and whiteners (H×n×n): the mean is k·weights, and |whitener·k|² is explained."""
    roots = np.sqrt(sites.precision)
    whiteners = kernels * roots[:, :, None] * roots[:, None, :] + np.eye(kernels.shape[1])
    for index, matrix in enumerate(whiteners):
        whiteners[index] = lapack.dtrtri(lapack.dpotrf(matrix, lower=True)[0], lower=True)[0]
    whiteners *= roots[:, None, :]
    whitened = whiteners @ (sites.shift / sites.precision)[:, :, None]
    return (whitened.transpose(0, 2, 1) @ whiteners)[:, 0], whiteners


def propagate(kernels: Floats, signs: Floats, mean: float, steps: int) -> tuple[Sites, Floats]:
    """Return the sites and the log marginal likelihood (H) for H×n×n kernels and n answers of ±1."""
    shape = kernels.shape[:2]
    sites = Sites(np.full(shape, 0.1), np.broadcast_to(0.1 * (1.5 * signs - mean), shape))
    for _ in range(steps):
        weights, whiteners = explain(kernels, sites)
        inverse = np.einsum("hij,hij->hj", whiteners, whiteners)
        targets = sites.shift / sites.precision
        variance = np.maximum(1 / inverse - 1 / sites.precision, 1e-6)
        center = targets - weights / inverse
        scale = np.sqrt(1 + variance)
        z = signs * (center + mean) / scale
        log_mass = log_ndtr(z)
        evidence = (
            log_mass + 0.5 * weights**2 / inverse - 0.5 * np.log(inverse) - 0.5 * weights * targets
        ).sum(1) + np.log(np.einsum("hii->hi", whiteners)).sum(1)
        ratio = np.exp(-0.5 * z**2 - log_mass) / np.sqrt(2 * np.pi)
        slope = signs * ratio / scale
        bend = ratio * (z + ratio) / scale**2
        precision = np.maximum(bend / (1 - variance * bend), 1e-6)
        shift = slope + precision * (center + variance * slope)
        sites = Sites(
            sites.precision + _DAMPING * (precision - sites.precision),
            sites.shift + _DAMPING * (shift - sites.shift),
        )
    return sites, evidence
