"""Predicts a number from aspects: ridge regression on them and on their likeness to landmark designs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moodloop.scoring.features import Aspects, joined, scaling
from moodloop.vectors import squared_distances

_ASPECTS = ("look", "color", "tone", "shape", "proportions", "texture")
_LANDMARKS = 500
_FOLDS = 5
_PENALTIES = np.logspace(-3, 3, 13)


@dataclass(frozen=True)
class Regression:
    """Its arrays are all there is to store."""

    center: NDArray[Any]
    factors: NDArray[Any]
    landmarks: NDArray[Any]
    weights: NDArray[Any]
    offset: NDArray[Any]
    bounds: NDArray[Any]
    """The lowest and highest value seen. No cost is predicted to be negative."""

    def __call__(self, aspects: Aspects) -> NDArray[Any]:
        points = (joined(aspects, _ASPECTS) - self.center) * self.factors
        return np.clip(_features(points, self.landmarks) @ self.weights + self.offset, *self.bounds)


@dataclass(frozen=True)
class Validation:
    error: float
    error_of_mean: float
    is_useful: bool
    """Whether it beats the mean by more than chance would."""


def fit_regression(aspects: Aspects, values: NDArray[np.float64]) -> Regression:
    from sklearn.linear_model import RidgeCV

    center, factors = scaling(aspects, _ASPECTS)
    points = (joined(aspects, _ASPECTS) - center) * factors
    ridge = RidgeCV(_PENALTIES).fit(_features(points, points[:_LANDMARKS]).astype(np.float64), values)
    bounds = np.array([values.min(), values.max()])
    return Regression(center, factors, points[:_LANDMARKS], ridge.coef_, np.array([ridge.intercept_]), bounds)


def cross_validate(aspects: Aspects, values: NDArray[np.float64]) -> Validation:
    """The designs must be in a random order."""
    guesses = np.empty((2, len(values)))
    for fold in range(_FOLDS):
        held = np.arange(len(values)) % _FOLDS == fold
        seen, unseen = ({name: rows[chosen] for name, rows in aspects.items()} for chosen in (~held, held))
        guesses[0, held] = fit_regression(seen, values[~held])(unseen)
        guesses[1, held] = values[~held].mean()
    ours, by_mean = np.abs(guesses - values)
    gain = by_mean - ours
    is_useful = gain.mean() > max(2 * gain.std() / np.sqrt(len(gain)), 0.02 * by_mean.mean())
    return Validation(float(ours.mean()), float(by_mean.mean()), bool(is_useful))


def _features(points: NDArray[Any], landmarks: NDArray[Any]) -> NDArray[Any]:
    return np.hstack([points, np.exp(-3 * squared_distances(points, landmarks))])
