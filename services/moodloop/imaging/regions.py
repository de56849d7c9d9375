"""A picture as a few hundred small regions of even color, and which of them touch."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from moodloop.imaging.picture import Floats, Mask, Pixels

Indices = NDArray[np.intp]

_CELLS = 400
_CELL_SIDE = 6
# The color difference that is worth one pixel of distance from a region's center.
_COMPACTNESS = 2.0
# Light and shade change lightness far more than hue.
_LIGHTNESS = 0.3
_TEXTURE = 6.0
_BLACK = np.array([0, 128, 128], np.float32)


@dataclass(frozen=True)
class Regions:
    """N regions, and the E ordered pairs of them that touch. Pair `e` is pair `e + E/2` reversed."""

    labels: Indices  # h×w, a shrunken picture
    looks: Floats  # N×4: Lab color and roughness
    places: Floats  # N×2: x and y from 0 to 1
    areas: Floats  # N, which sum to 1
    frame: Floats  # N: the outline on the picture's frame, in sides of a typical region
    first: Indices  # E
    second: Indices  # E
    lengths: Floats  # E: the shared outline, in the same unit
    steps: Floats  # E: how much the two looks differ

    @property
    def on_frame(self) -> Mask:
        return self.frame > 0


def split(rgb: Pixels) -> Regions:
    """Divide an H×W×3 picture into SLIC superpixels."""
    height, width = rgb.shape[:2]
    rows, columns = (max(4, round((_CELLS * ratio) ** 0.5)) for ratio in (height / width, width / height))
    small = cv2.resize(rgb, (columns * _CELL_SIDE, rows * _CELL_SIDE), interpolation=cv2.INTER_AREA)
    colors = cv2.cvtColor(small, cv2.COLOR_RGB2Lab).astype(np.float32)
    colors[..., 0] *= _LIGHTNESS
    y, x = np.indices(small.shape[:2], np.float32)
    labels = _cluster(np.dstack([colors, x * _COMPACTNESS, y * _COMPACTNESS]))
    labels = (np.cumsum(np.bincount(labels.ravel()) > 0) - 1)[labels]
    sizes = np.bincount(labels.ravel())
    planes = [*cv2.split(colors), _roughness(rgb, small.shape), (x + 0.5) / x.shape[1], (y + 0.5) / y.shape[0]]
    means = np.stack([np.bincount(labels.ravel(), plane.ravel()) / sizes for plane in planes], 1).astype(np.float32)
    frame = np.bincount(np.r_[labels[0], labels[-1], labels[:, 0], labels[:, -1]], minlength=len(sizes))
    looks, places = means[:, :4], means[:, 4:]
    first, second, lengths = _pairs(labels)
    steps = np.linalg.norm(looks[first] - looks[second], axis=1)
    return Regions(labels, looks, places, sizes / labels.size, frame / _CELL_SIDE, first, second, lengths, steps)


def in_shade(looks: Floats, light: float) -> Floats:
    """Return N×4 `looks` as they would be with `light` times their lightness."""
    fading = np.array([light, light**0.8, light**0.8], np.float32)
    return np.c_[_BLACK + (looks[:, :3] - _BLACK) * fading, looks[:, 3] + 0.7 * _TEXTURE * math.log(light)]


def _cluster(points: Floats) -> Indices:
    """Run k-means from a grid, with each pixel choosing among the centers of the nine cells around it."""
    height, width, depth = points.shape
    rows, columns = height // _CELL_SIDE, width // _CELL_SIDE
    cells = points.reshape(rows, _CELL_SIDE, columns, _CELL_SIDE, depth).swapaxes(1, 2)
    cells = cells.reshape(rows * columns, -1, depth)
    grid = np.pad(np.arange(len(cells)).reshape(rows, columns), 1, mode="edge")
    around = np.lib.stride_tricks.sliding_window_view(grid, (3, 3)).reshape(-1, 9)
    centers = cells[:, _CELL_SIDE * (_CELL_SIDE + 1) // 2].copy()
    for rounds_left in (2, 1, 0):
        near = centers[around].swapaxes(1, 2)
        nearest = (cells @ near - 0.5 * np.square(near).sum(axis=1, keepdims=True)).argmax(axis=2)
        labels = np.take_along_axis(around, nearest, axis=1)
        if rounds_left:
            sizes = np.bincount(labels.ravel(), minlength=len(cells)).clip(1)
            for axis in range(depth):
                centers[:, axis] = np.bincount(labels.ravel(), cells[..., axis].ravel(), len(cells)) / sizes
    return labels.reshape(rows, columns, _CELL_SIDE, _CELL_SIDE).swapaxes(1, 2).reshape(height, width)


def _roughness(rgb: Pixels, shape: tuple[int, ...]) -> Floats:
    gray = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    spread = cv2.morphologyEx(gray, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    # Opening drops lone outlines, which would make both of their sides look rough.
    spread = cv2.morphologyEx(spread, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    return _TEXTURE * np.log(cv2.resize(spread, shape[1::-1]).astype(np.float32) + 4)


def _pairs(labels: Indices) -> tuple[Indices, Indices, Floats]:
    count = labels.max() + 1
    one = np.r_[labels[:-1].ravel(), labels[:, :-1].ravel()]
    other = np.r_[labels[1:].ravel(), labels[:, 1:].ravel()]
    codes = (np.minimum(one, other) * count + np.maximum(one, other))[one != other]
    pairs, lengths = np.unique(codes.astype(np.int32), return_counts=True)
    low, high = np.divmod(pairs, count)
    return np.r_[low, high], np.r_[high, low], np.tile(lengths / _CELL_SIDE, 2)
