"""The ground behind an object, estimated from the picture's frame."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from moodloop.imaging.picture import Mask, Pixels

Floats = NDArray[np.float32]

_SIDE_SAMPLES = 32
_GRID = 32
# Powers of x and y. A studio sweep changes mostly from top to bottom, so y has the higher ones.
_TERMS = np.array([(0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (0, 3), (2, 1), (1, 2), (0, 4), (2, 2)])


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
    if plain := _plain_ground(samples, ycc.shape):
        return plain
    grain = float(np.median(_distance(samples[1:], samples[:-1])))
    weights, misses = _robust_fit(basis, samples)
    error = float(np.median(misses))
    # Photographers favor gray grounds and painters do not, so a colored one has to be more even.
    is_gray = np.median(np.abs(samples[:, 1:] - 128).max(axis=1)) <= 7
    most_error, least_share = (6, 0.6) if is_gray else (3.5, 0.75)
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
    weights, misses = _robust_fit(_grid_basis()[usable], samples[usable].astype(np.float32))
    return Ground(_render(weights, ycc.shape), float(np.median(misses)), ground.grain, is_plain=False)


def _plain_ground(samples: Floats, shape: tuple[int, ...]) -> Ground | None:
    corners = samples[::_SIDE_SAMPLES]
    matches = _distance(samples, corners[:, None]) <= 2
    match = matches[matches.sum(axis=1).argmax()]
    color = np.sort(samples[match], axis=0)[match.sum() // 2]
    # Shops crop so tightly that their white may be left only in the corners.
    is_white = color[0] >= 252 and match[::_SIDE_SAMPLES].sum() >= 2
    near = _distance(samples, color) <= 12
    if match.mean() < (0.1 if is_white else 0.5) or match.sum() < (0.6 if is_white else 0.9) * near.sum():
        return None
    colors = cv2.merge([np.full(shape[:2], level, np.uint8) for level in color])
    return Ground(np.asarray(colors, np.uint8), error=0, grain=0, is_plain=True)


def _distance(first: Floats, second: Floats) -> Floats:
    apart = np.abs(first - second)
    return np.maximum(apart[..., 0], np.maximum(apart[..., 1], apart[..., 2]))


def _robust_fit(basis: Floats, samples: Floats) -> tuple[Floats, Floats]:
    """Return polynomial weights and each sample's miss. Early fits are too stiff to bend to the object."""
    trust = np.ones(len(samples), np.float32)
    for terms, scale in ((3, 20), (3, 12), (5, 10), (6, 8), (9, 6), (11, 5), (11, 4)):
        weighted = basis[:, :terms].T * trust
        ridge = np.diag(np.arange(terms, dtype=np.float32).clip(1e-3, 1)) * 1e-3
        weights = np.linalg.solve(weighted @ basis[:, :terms] + ridge, weighted @ samples)
        misses = _distance(basis[:, :terms] @ weights, samples)
        trust = 1 / (1 + (misses / scale) ** 2) ** 2 + 1e-5
    return weights, misses


def _render(weights: Floats, shape: tuple[int, ...]) -> Pixels:
    grid = np.clip(_grid_basis() @ weights + 0.5, 0, 255).astype(np.uint8).reshape(_GRID, _GRID, 3)
    return np.asarray(cv2.resize(grid, (shape[1], shape[0]), interpolation=cv2.INTER_LINEAR), np.uint8)


def _basis(x: NDArray[np.floating], y: NDArray[np.floating]) -> Floats:
    points = np.stack([x, y], axis=-1).reshape(-1, 1, 2) * 2 - 1
    return np.prod(points**_TERMS, axis=-1).astype(np.float32)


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
