"""Which regions are figure and which are ground, given only that the frame is mostly ground."""

from dataclasses import dataclass

import numpy as np

from moodloop.imaging.picture import Floats, Mask
from moodloop.imaging.regions import Regions, in_shade

_ROUNDS = 3
_SMOOTHNESS = 2.0
# The density below which a look counts as unseen, so that one unseen on both sides favors neither.
_UNSEEN = 0.003


@dataclass(frozen=True)
class Figure:
    """Each array has a value for each of the N regions."""

    chosen: Mask
    novelty: Floats  # How far its look is from any on the frame.


def find_figure(regions: Regions) -> Figure:
    """Start from what is unlike the frame and walled off from it, then refit and cut in turn, as GrabCut does."""
    unlike = _squared_distances(regions.looks, regions.looks)
    apart = _squared_distances(regions.places, regions.places)
    # A floor's color says little about what is in front of the wall, so nearby ground counts for more.
    to_frame = unlike[:, regions.on_frame] + 100 * apart[:, regions.on_frame]
    novelty = np.sqrt(np.partition(to_frame, 1, axis=1)[:, :2].mean(axis=1))
    off_center = 4 * np.square(regions.places - 0.5).sum(axis=1)
    salience = novelty + _barrier(regions)
    salience /= np.sqrt(np.average(salience**2, weights=regions.areas * np.exp(-2 * off_center))) + 1e-3
    prior = 2 * salience.clip(max=1.3) - 1.3 - off_center - 3 * regions.frame - 4 * _shadow_likeness(regions)
    bonds = _SMOOTHNESS * regions.lengths * (0.25 + np.exp(-regions.steps / 8))

    alike = 1 / (1 + unlike / 50)
    alike *= alike * alike
    np.fill_diagonal(alike, 0)
    nearby = 0.1 + np.exp(-4 * apart)
    alike_nearby = alike * nearby
    chosen = (salience * np.exp(-off_center / 2) > 0.6) & ~regions.on_frame
    for _ in range(_ROUNDS):
        inside, outside = (regions.areas * [chosen, ~chosen] + 1e-9).astype(np.float32)
        as_figure = _product(alike, inside) / inside.sum()
        as_ground = _product(alike_nearby, outside) / _product(nearby, outside)
        odds = np.log((as_figure + _UNSEEN) / (as_ground + _UNSEEN))
        chosen = _cut(regions, odds + prior, bonds)
    return Figure(chosen, novelty)


def _product(matrix: Floats, other: Floats) -> Floats:
    # At this size `@` wakes BLAS's threads, which then spin for longer than the work takes.
    return np.einsum("ij,j...->i...", matrix, other)


def _squared_distances(points: Floats, others: Floats) -> Floats:
    middle = points.mean(axis=0)
    points, others = points - middle, others - middle
    distances = _product(points, np.ascontiguousarray(-2 * others.T))
    distances += np.square(others).sum(axis=1)
    distances += np.square(points).sum(axis=1, keepdims=True)
    return np.abs(distances, out=distances)


def _barrier(regions: Regions) -> Floats:
    """Return geodesic distances from the frame, on which steps like the ground's own are nearly free."""
    usual = np.median(regions.steps[regions.on_frame[regions.first]])
    costs = (regions.steps - 3.4 * usual).clip(0) + 0.05 * regions.steps
    distances = np.where(regions.on_frame, 0.0, 200.0)
    for _ in range(14):
        np.minimum.at(distances, regions.second, distances[regions.first] + costs)
    return distances


def _shadow_likeness(regions: Regions) -> Floats:
    """Return from 0 to 1 how much each region looks like a part of the frame in shade."""
    shaded = np.vstack([in_shade(regions.looks[regions.on_frame], light) for light in (0.75, 0.55)])
    # A shadow may have any depth, but it keeps the ground's hue.
    weights = np.array([0.6, 1.5, 1.5, 1], np.float32)
    return np.exp(-_squared_distances(regions.looks * weights, shaded * weights).min(axis=1) / 9)


def _cut(regions: Regions, odds: Floats, bonds: Floats) -> Mask:
    """Approximate the minimum cut by min-sum belief propagation, which needs only array operations."""
    messages, beliefs = np.zeros(len(bonds)), odds
    reverse = np.roll(np.arange(len(bonds)), len(bonds) // 2)
    for _ in range(12):
        messages = np.minimum(np.maximum(beliefs[regions.first] - messages[reverse], -bonds), bonds)
        beliefs = odds + np.bincount(regions.second, messages, len(odds))
    return beliefs > 0
