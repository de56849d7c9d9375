"""Gaussian process classifiers with a probit link, fitted side by side by expectation propagation (EP).

Each of H classifiers has its own kernel over the same n answers. See Rasmussen and Williams (2006), 3.6.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack
from scipy.special import ndtr

from moodloop.likeness.pool import Floats

PRIOR_MEAN = -3.9
STRAY_LIKE = 0.007
_CARE = 0.943
_DAMPING = 0.6
# An answer that looks like a slip asks for a negative precision, which would break the factorization.
_LEAST_PRECISION = 1e-4


@dataclass(frozen=True, eq=False)
class Likelihood:
    """Each of n answers says that sign × (latent value + offset) is positive, but for its chance of a slip."""

    signs: Floats
    offsets: Floats
    slips: Floats


@dataclass(frozen=True, eq=False)
class Sites:
    """EP's Gaussian stand-ins for the answers, as precisions and precisions times means, both H×n."""

    precision: Floats
    shift: Floats


class Posterior:
    def __init__(self, kernels: Floats, sites: Sites) -> None:
        """Condition on `sites`, given the H×n×n kernels between the answered designs."""
        roots = np.sqrt(sites.precision)
        self.whiteners = kernels * roots[:, :, None] * roots[:, None, :] + np.eye(kernels.shape[1])
        for matrix in self.whiteners:
            matrix[:] = lapack.dtrtri(lapack.dpotrf(matrix, lower=True)[0], lower=True)[0]
        self.whiteners *= roots[:, None, :]
        whitened = self.whiteners @ (sites.shift / sites.precision)[:, :, None]
        self.weights = (whitened.transpose(0, 2, 1) @ self.whiteners)[:, 0]

    def chances(self, kernels: Floats, variances: Floats) -> Floats:
        """Return H×m chances of a like, from the H×n×m kernels to m designs and their H×m prior variances."""
        means = PRIOR_MEAN + (self.weights.astype(kernels.dtype)[:, None] @ kernels)[:, 0]
        whitened = self.whiteners.astype(kernels.dtype) @ kernels
        left = np.maximum(variances - np.einsum("hij,hij->hj", whitened, whitened), 0)
        return STRAY_LIKE + _CARE * ndtr(means / np.sqrt(1 + left), dtype=float)


def propagate(kernels: Floats, likelihood: Likelihood, steps: int) -> tuple[Sites, Floats]:
    """Return the sites and each kernel's log marginal likelihood (H), after `steps` parallel updates."""
    precision = np.full(kernels.shape[:2], 0.1)
    sites = Sites(precision, precision * (1.5 * likelihood.signs - likelihood.offsets))
    for _ in range(steps):
        sites, log_likelihoods = _update(kernels, sites, likelihood)
    return sites, log_likelihoods


def _update(kernels: Floats, sites: Sites, likelihood: Likelihood) -> tuple[Sites, Floats]:
    posterior = Posterior(kernels, sites)
    weights, targets = posterior.weights, sites.shift / sites.precision
    inverse_diagonal = np.einsum("hij,hij->hj", posterior.whiteners, posterior.whiteners)

    # The cavity: what the other answers predict for each one.
    variance = np.maximum(1 / inverse_diagonal - 1 / sites.precision, 1e-6)
    mean = targets - weights / inverse_diagonal
    scale = np.sqrt(1 + variance)
    signs = likelihood.signs
    z = signs * (mean + likelihood.offsets) / scale
    mass = likelihood.slips + _CARE * ndtr(z)

    ratio = _CARE * np.exp(-0.5 * z**2) / (np.sqrt(2 * np.pi) * mass)
    slope, bend = signs * ratio / scale, ratio * (z + ratio) / scale**2
    precision = np.maximum(bend / (1 - variance * bend), _LEAST_PRECISION)
    shift = slope + precision * (mean + variance * slope)

    log_determinants = np.log(np.einsum("hii->hi", posterior.whiteners)) - 0.5 * np.log(inverse_diagonal)
    updated = Sites(
        sites.precision + _DAMPING * (precision - sites.precision),
        sites.shift + _DAMPING * (shift - sites.shift),
    )
    return updated, (np.log(mass) + log_determinants - 0.5 * weights * mean).sum(axis=1)
