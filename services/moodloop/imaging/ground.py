"""The ground behind an object, estimated from the picture's frame."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from moodloop.imaging.picture import Floats, Mask, Pixels

Stages = tuple[tuple[int, float], ...]

_SIDE_SAMPLES = 32
_GRID = 32
# Powers of x and y. A studio sweep changes mostly from top to bottom, so y has the higher ones.
_TERMS = np.array([(0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (0, 3), (2, 1), (1, 2), (0, 4), (0, 5), (2, 2)])
# How many terms to fit, and the miss that makes a sample suspect. The early fits are too stiff to bend to
# an object that touches the frame. The last three terms are a spotlight, which the frame cannot show.
_FRAME_STAGES = ((3, 20), (3, 12), (5, 10), (6, 8), (9, 6), (11, 5), (11, 4))
_AREA_STAGES = ((6, 20), (13, 12), (15, 8), (15, 5), (15, 4))


@dataclass(frozen=True)
class Ground:
    """`colors` is the H×W×3 YCrCb picture without its object, right to about `error` levels.

    `grain` is how much neighboring pixels of it differ.
    """

    colors: Pixels
    error: float
    grain: float
    is_plain: bool

    @property
    def tolerance(self) -> float:
        """How far a pixel may be from `colors` and still be ground."""
        return 2 if self.is_plain else 3 + 3 * self.error


def inside_bars(ycc: Pixels) -> tuple[slice, slice]:
    """Return the rows and columns of the photo, without the bars that pad it to another shape."""
    whole = slice(None)
    if rows := _between_bars(ycc):
        return rows, whole
    return whole, _between_bars(ycc.swapaxes(0, 1)) or whole


def _between_bars(ycc: Pixels) -> slice | None:
    height, width = ycc.shape[:2]
    if min(height, width) < 16:
        return None
    # Bars span the picture, so a few columns tell as much as all of them.
    luma = ycc[:, np.linspace(1, width - 2, 12).astype(np.intp), 0].astype(np.int16)
    steps = np.abs(luma - luma[0, 0])
    photo = np.flatnonzero(steps.max(axis=1) > 4)
    if len(photo) < 12 or not 2 <= photo[0] <= height - 1 - photo[-1] + 3 <= photo[0] + 6:
        return None
    top, bottom = photo[0] + 2, photo[-1] - 2
    if (steps[[top, bottom]] > 4).mean() < 0.95:
        return None
    return slice(top, bottom + 1)


def estimate_ground(ycc: Pixels) -> Ground | None:
    """Return the plain or gently graded ground that the frame shows, or None if it shows none."""
    rows, columns, basis = _frame(*ycc.shape[:2])
    samples = ycc[rows, columns].astype(np.float32)
    color, matches = _commonest_corner(samples)
    is_grainy = np.mean(_distance(samples[matches], color) > 0) > 0.6
    if matches.mean() >= 0.9 and not is_grainy:
        return _plain(color, ycc.shape)
    weights, misses = _robust_fit(basis, samples, _FRAME_STAGES)
    fits = misses < 5
    is_uneven = min(fits.mean(), fits[matches].mean()) >= 0.8 and (is_grainy or fits.mean() > matches.mean() + 0.2)
    if _is_plain(samples, color, matches) and not is_uneven:
        return _plain(color, ycc.shape)
    error = float(np.median(misses))
    grain = float(np.median(_distance(samples[1:-1], (samples[:-2] + samples[2:]) / 2)))
    # Photographers favor gray grounds and painters do not, so a colored one has to be more even.
    is_gray = np.median(_distance(samples * [0, 1, 1], np.array([0, 128, 128]))) <= 7
    most_error, least_share = (6, 0.65) if is_gray else (3.5, 0.75)
    if max(grain, error) > most_error or np.mean(misses < 2.5 * most_error) < least_share:
        return None
    return Ground(_render(weights, ycc.shape), error, grain, is_plain=False)


def refine_ground(ground: Ground, ycc: Pixels, clear: Mask) -> Ground:
    """Fit the ground again to all the pixels that are `clear` of the object, and not the frame alone."""
    size = (_GRID, _GRID)
    samples = cv2.resize(ycc, size, interpolation=cv2.INTER_NEAREST_EXACT).reshape(-1, 3)
    usable = cv2.resize(clear.view(np.uint8), size, interpolation=cv2.INTER_NEAREST_EXACT).ravel() > 0
    if usable.mean() < 0.1:
        return ground
    weights, misses = _robust_fit(_grid_basis()[usable], samples[usable].astype(np.float32), _AREA_STAGES)
    return Ground(_render(weights, ycc.shape), float(np.median(misses)), ground.grain, is_plain=False)


def _commonest_corner(samples: Floats) -> tuple[Floats, Mask]:
    """Return the corner color that most of the frame has, and which samples have it."""
    by_corner = _distance(samples, samples[::_SIDE_SAMPLES, None]) <= 3
    matches = by_corner[by_corner.sum(axis=1).argmax()]
    return np.sort(samples[matches], axis=0)[matches.sum() // 2], matches


def _is_plain(samples: Floats, color: Floats, matches: Mask) -> bool:
    near = np.sum(_distance(samples, color) <= 12)
    # Shops crop so tightly that their white may be left only in the corners.
    if color[0] >= 251 and matches[::_SIDE_SAMPLES].sum() >= 2:
        return bool(matches.mean() >= 0.06 and matches.sum() >= 0.35 * near)
    return bool(matches.mean() >= 0.5 and matches.sum() >= 0.9 * near)


def _plain(color: Floats, shape: tuple[int, ...]) -> Ground:
    colors = cv2.merge([np.full(shape[:2], level, np.uint8) for level in color])
    return Ground(np.asarray(colors, np.uint8), error=0, grain=0, is_plain=True)


def _distance(first: Floats, second: Floats) -> Floats:
    apart = np.abs(first - second)
    return np.maximum(apart[..., 0], np.maximum(apart[..., 1], apart[..., 2]))


def _robust_fit(basis: Floats, samples: Floats, stages: Stages) -> tuple[Floats, Floats]:
    """Return the weights of the leading terms and each sample's miss, by reweighted least squares."""
    trust = np.ones(len(samples))
    for terms, scale in stages:
        weighted = basis[:, :terms].T * trust
        ridge = np.diag([1e-9] + [1e-3] * (terms - 1))
        weights = np.linalg.solve(weighted @ basis[:, :terms] + ridge, weighted @ samples)
        misses = _distance(basis[:, :terms] @ weights, samples)
        trust = 1 / (1 + (misses / scale) ** 2) ** 2 + 1e-5
    return weights, misses


def _render(weights: Floats, shape: tuple[int, ...]) -> Pixels:
    grid = (_grid_basis()[:, : len(weights)] @ weights + 0.5).clip(0, 255).astype(np.uint8).reshape(_GRID, -1, 3)
    return np.asarray(cv2.resize(grid, (shape[1], shape[0]), interpolation=cv2.INTER_LINEAR), np.uint8)


def _basis(x: Floats, y: Floats) -> Floats:
    points = np.stack([x, y], axis=-1).reshape(-1, 1, 2) * 2 - 1
    spotlight = np.exp(-2 * np.square(points).sum(axis=-1))
    powers = np.prod(points**_TERMS, axis=-1)
    return np.hstack([powers, powers[:, :3] * spotlight])


@lru_cache(maxsize=1)
def _grid_basis() -> Floats:
    centers = (np.arange(_GRID) + 0.5) / _GRID
    return _basis(*np.meshgrid(centers, centers))


@lru_cache(maxsize=512)
def _frame(height: int, width: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    """Return points clockwise from the top left, one pixel in, since scans often end in a dark line."""
    along = np.arange(_SIDE_SAMPLES) / _SIDE_SAMPLES
    near, far = np.zeros_like(along), np.ones_like(along)
    columns = np.round(1 + np.r_[along, far, 1 - along, near] * (width - 3)).astype(np.intp)
    rows = np.round(1 + np.r_[near, along, far, 1 - along] * (height - 3)).astype(np.intp)
    return rows, columns, _basis((columns + 0.5) / width, (rows + 0.5) / height)
