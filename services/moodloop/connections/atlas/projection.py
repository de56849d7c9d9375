"""Points in the plane for any number of designs: t-SNE for some landmarks, and the rest by their neighbors."""

from collections.abc import Callable

import numpy as np

from moodloop.connections.atlas.features import Features, nearest
from moodloop.likeness.pool import Floats, Rows

Progress = Callable[[float], None]
"""Told the share of the work that is done. It raises to stop the work."""

_LANDMARKS = 10_000
_DIMENSIONS = 48
_FEWEST_FOR_TSNE = 8
_EARLY_STEPS, _STEPS, _STEPS_A_REPORT = 100, 300, 20
_NEIGHBORS = 5
_BATCH = 10_000
_TRAITS = 24


def project(features: Features, rows: Rows, progress: Progress, landmarks: int = _LANDMARKS) -> tuple[Floats, Floats]:
    """Return N×2 points, and each design's first few principal components.

    The first rows become the landmarks, so they must be a fair sample.
    """
    first = features.of(rows[:landmarks])
    mean = first.mean(axis=0)
    axes = np.linalg.eigh((first - mean).T @ (first - mean))[1][:, ::-1][:, :_DIMENSIONS].copy()
    known = (first - mean) @ axes
    # Placing a design costs about a thirtieth of what a landmark does.
    share = len(known) / (len(known) + (len(rows) - len(known)) / 30)
    points, traits = [_embed(known, lambda done: progress(share * done))], [known[:, :_TRAITS]]
    for start in range(landmarks, len(rows), _BATCH):
        batch = (features.of(rows[start : start + _BATCH]) - mean) @ axes
        points.append(_among_neighbors(batch, known, points[0]))
        traits.append(batch[:, :_TRAITS].copy())
        progress(share + (1 - share) * (start - landmarks + len(batch)) / (len(rows) - landmarks))
    return np.concatenate(points), np.concatenate(traits)


def _embed(vectors: Floats, progress: Progress) -> Floats:
    start = vectors[:, :2].astype(np.float64)
    if len(vectors) < _FEWEST_FOR_TSNE or start.std() < 1e-6:
        return start
    # Imported late, since only a worker needs it and it takes a second.
    from openTSNE import TSNE  # type: ignore[import-untyped]

    steps = iter(range(_STEPS_A_REPORT, 2 * (_EARLY_STEPS + _STEPS), _STEPS_A_REPORT))
    tsne = TSNE(
        perplexity=min(30, (len(vectors) - 1) / 3),
        initialization=1e-4 * (start / start[:, 0].std() + np.random.default_rng(0).normal(0, 0.01, start.shape)),
        early_exaggeration_iter=_EARLY_STEPS,
        n_iter=_STEPS,
        neighbors="exact",
        negative_gradient_method="bh",
        theta=0.7,
        callbacks=lambda *_: progress(next(steps) / (_EARLY_STEPS + _STEPS)),
        callbacks_every_iters=_STEPS_A_REPORT,
        random_state=0,
    )
    return np.array(tsne.fit(vectors))


def _among_neighbors(vectors: Floats, landmarks: Floats, points: Floats) -> Floats:
    rows, distances = nearest(vectors, landmarks, _NEIGHBORS)
    places = points[rows]
    # A mean of neighbors in two clusters would land in neither, so those far from the nearest count for little.
    apart = np.linalg.norm(places - places[:, :1], axis=2) / (0.03 * points.std() + 1e-9)
    weights = 1 / ((distances + 1e-3) ** 2 * (1 + apart**4))
    return np.einsum("nk,nkd->nd", weights / weights.sum(axis=1, keepdims=True), places)
