"""An object's main colors."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from moodloop.imaging.color import to_lab
from moodloop.imaging.picture import Mask, Picture, Pixels

Floats = NDArray[np.float32]

_SAMPLES = 768
# Steps of the golden ratio cover the object evenly, and never fall in step with stripes.
_SPREAD = np.sort(np.arange(_SAMPLES) * 0.6180339887 % 1)
# Lightness counts for less, so that light and shade on one material stay one color.
_WEIGHTS = np.array([0.7, 1, 1], np.float32)
_MOST_COLORS = 6


@dataclass(frozen=True)
class Swatch:
    color: str
    share: float


def palette(picture: Picture, mask: Mask, k: int | None = None) -> list[Swatch]:
    """Return the colors under `mask`, largest first, with shares that sum to 1.

    There are `k` of them unless the object has fewer. Without `k`, up to six that are clearly apart.
    """
    if k is not None and k < 1:
        raise ValueError(f"a palette needs at least one color, not {k}")
    rgb, pure = _sample(picture, mask)
    points = to_lab(rgb) * _WEIGHTS
    if k is None:
        centers = _seeds(points[pure], _MOST_COLORS, apart=14, least_gain=0.25)
    else:
        centers = _seeds(points[pure], k, apart=2, least_gain=0.02)
    chosen = np.flatnonzero(pure)[_settle(points[pure], centers)]
    counts = np.bincount(_nearest(points, points[chosen]), minlength=len(chosen))
    return [
        Swatch("#" + rgb[chosen[i]].tobytes().hex(), float(counts[i] / len(rgb)))
        for i in np.argsort(-counts, kind="stable")
        if counts[i]
    ]


def _sample(picture: Picture, mask: Mask) -> tuple[Pixels, Mask]:
    """Return N×3 colors from inside the outline, and which of them are not a blend of two neighbors."""
    inside = mask.view(np.uint8)
    for side in (5, 3):
        core = cv2.erode(inside, np.ones((side, side), np.uint8))
        if cv2.countNonZero(core) > 0.4 * cv2.countNonZero(inside):
            mask = core.view(np.bool_)
            break
    at = np.flatnonzero(mask)
    if len(at) > _SAMPLES:
        at = at[(_SPREAD * len(at)).astype(np.intp)]
    width = mask.shape[1]
    around = at + np.array([[0], [-1], [1], [-width], [width]])
    colors = picture.rgb.reshape(-1, 3).take(around, axis=0, mode="clip")
    steps = np.abs(colors[1:].astype(np.float32) - colors[0]) @ np.ones(3, np.float32)
    blend = np.maximum(np.minimum(steps[0], steps[1]), np.minimum(steps[2], steps[3]))
    return colors[0], blend <= max(18, np.sort(blend)[len(blend) * 2 // 3])


def _nearest(points: Floats, centers: Floats) -> NDArray[np.intp]:
    return (np.square(centers).sum(axis=1) - 2 * points @ centers.T).argmin(axis=1)


def _seeds(points: Floats, most: int, apart: float, least_gain: float) -> Floats:
    """Pick colors one by one, each the one that best explains what the earlier ones leave out.

    A color's gain is how much it lowers the mean distance from a point to its nearest color.
    """
    cells = np.floor(points / max(2, apart / 2)).astype(np.int64) @ [1 << 16, 1 << 8, 1]
    _, firsts, counts = np.unique(cells, return_index=True, return_counts=True)
    candidates, shares = points[firsts], counts.astype(np.float32) / len(points)
    lengths = np.square(candidates).sum(axis=1)
    distances = np.sqrt(np.abs(lengths[:, None] + lengths - 2 * candidates @ candidates.T))
    chosen = [int((distances @ shares).argmin())]
    unexplained = distances[chosen[0]]
    while len(chosen) < most:
        gains = np.maximum(unexplained - distances, 0) @ shares * (unexplained > apart)
        if gains.max() <= least_gain:
            break
        chosen.append(int(gains.argmax()))
        unexplained = np.minimum(unexplained, distances[chosen[-1]])
    return candidates[chosen]


def _settle(points: Floats, centers: Floats) -> NDArray[np.intp]:
    """Return for each center the point nearest its cluster's median, so each color is really there."""
    labels = _nearest(points, centers)
    chosen = []
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        cluster = points[members]
        median = np.sort(cluster, axis=0)[len(cluster) // 2]
        chosen.append(members[np.square(cluster - median).sum(axis=1).argmin()])
    return np.array(chosen)
