"""A first painting, pieced together from the styles' own patches so that its light and dark follow the object's.

Patches are matched from coarse to fine, as in Kwatra's texture optimization. What comes out is where each patch is
from, so the same collage can be drawn sharply at any size.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from moodloop.imaging.filters import Image, blur, gray, resize, scaled, standardized
from moodloop.imaging.picture import Pixels
from moodloop.style.transfer.samples import at_side

_PATCH, _STRIDE = 8, 4
# The side of the style, in pixels, at each round of matching.
_SIDES = (18, 18, 25, 25, 35, 35, 48, 48, 66, 66, 90)
# How much the object's tones count, against a patch's fit with its neighbors.
_GUIDANCE = 0.7
_HEAT = 0.05
_MOST_PATCHES = 2500
_LARGEST_STYLE = 1536


@dataclass(frozen=True, eq=False)
class Collage:
    motifs: Sequence[Pixels]
    side: int
    """The side of the styles when the patches were matched, and `shape` the canvas's size then."""
    shape: tuple[int, int]
    sources: Image
    """rows×columns×3: the style, the row and the column of each patch. The first is centered on the canvas's corner."""

    def draw(self, shape: tuple[int, ...]) -> Pixels:
        """Return the collage at any size. Where patches overlap, the one that agrees best with the others shows."""
        zoom = max(shape[:2]) / max(self.shape)
        rows, columns = (
            (np.arange(new, dtype=np.float32) + 0.5) * old / new / _STRIDE
            for old, new in zip(self.shape, shape, strict=False)
        )
        atlas, tops, zooms = self._atlas(zoom)
        layers, weights = [], []
        for down in (0, 1):
            for across in (0, 1):
                row, column = rows.astype(int) + down, columns.astype(int) + across
                dy, dx = (rows - row).astype(np.float32)[:, None], (columns - column).astype(np.float32)
                style, y, x = (self.sources[..., axis][row][:, column] for axis in range(3))
                y = (y.astype(np.float32) + _STRIDE * (dy + 1)) * zooms[style, 0] + tops[style] - 0.5
                x = (x.astype(np.float32) + _STRIDE * (dx + 1)) * zooms[style, 1] - 0.5
                layers.append(cv2.remap(atlas, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
                weights.append((1 - abs(dy)) * (1 - abs(dx)) + 1e-4)
        mean = _average(layers, weights)
        errors = [blur(np.square(layer - mean) @ np.ones(3, np.float32), 0.5 * zoom) + 30 for layer in layers]
        weights = [(weight / error) ** 3 for weight, error in zip(weights, errors, strict=True)]
        return np.asarray(cv2.convertScaleAbs(_average(layers, weights)), np.uint8)

    def _atlas(self, zoom: float) -> tuple[Pixels, Image, Image]:
        """Return the styles one below another, the first row of each, and its size over the size when matched."""
        small = [at_side(motif, self.side).shape[:2] for motif in self.motifs]
        large = [
            resize(motif, scaled(shape, min(zoom, _LARGEST_STYLE / self.side)), cv2.INTER_CUBIC)
            for motif, shape in zip(self.motifs, small, strict=True)
        ]
        width = max(image.shape[1] for image in large)
        atlas = np.vstack([np.pad(image, ((0, 0), (0, width - image.shape[1]), (0, 0)), "edge") for image in large])
        tops = np.cumsum([0, *map(len, large)], dtype=np.float32)
        return atlas, tops, np.divide([image.shape[:2] for image in large], small, dtype=np.float32)


def _average(layers: Sequence[Image], weights: Sequence[Image]) -> Image:
    total = np.sum(weights, axis=0)
    return reduce(np.add, (layer * (weight / total)[..., None] for layer, weight in zip(layers, weights, strict=True)))


def arrange(
    motifs: Sequence[Pixels], shares: Sequence[float], rgb: Pixels, mask: Image, side: float, seed: int
) -> Collage:
    """Cover the object in `rgb` with the motifs in their shares, each as large as `side` × `side` of its pixels."""
    rng = np.random.default_rng(seed)
    # A small pattern has many repeats, each of which needs fewer patches.
    finest = max(_SIDES[0], side * _STRIDE * (_MOST_PATCHES / mask.size) ** 0.5)
    coarsest = min(_SIDES[-1], 20 * side / max(mask.shape))
    chance = resize(rng.standard_normal((5, 5), np.float32), mask.shape, cv2.INTER_CUBIC)
    guide = standardized(gray(rgb), mask, 12) + 0.5 * chance
    owners = _share_out(motifs, shares, blur(guide + chance, max(mask.shape) / 16), mask)
    collage: Collage | None = None
    for level in [level for level in _SIDES if coarsest <= level <= finest] or _SIDES[:1]:
        shape = scaled(mask.shape, level / side)
        small = resize(mask, shape)
        drawn = collage.draw(shape) if collage else None
        wanted = _patches(_padded(_describe(drawn, resize(guide, shape), small)), _STRIDE)
        demand = _patches(_padded(small[..., None]), _STRIDE).mean(axis=2) + 0.01
        styles = cv2.resize(owners, demand.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)
        sources = np.dstack([styles] * 3).astype(int)
        for index in np.unique(styles):
            sample, own = at_side(motifs[index], level), styles == index
            offers = _patches(_describe(sample if collage else None, gray(sample), None), 1)
            chosen = _assign(wanted[own], offers.reshape(-1, offers.shape[2]), demand[own])
            sources[own, 1:] = np.transpose(np.divmod(chosen, offers.shape[1]))
        collage = Collage(motifs, level, shape, sources)
    assert collage
    return collage


def _share_out(motifs: Sequence[Pixels], shares: Sequence[float], tones: Image, mask: Image) -> Image:
    """Return the style of each pixel: darker styles get the darker tones, in their shares of the object."""
    order = np.argsort([motif.mean() for motif in motifs]).astype(np.uint8)
    ends = np.cumsum(np.array(shares)[order])
    return order[np.searchsorted(np.quantile(tones[mask >= mask.max() / 2], ends[:-1] / ends[-1]), tones)]


def _describe(rgb: Pixels | None, tones: Image, weights: Image | None) -> Image:
    tones = _GUIDANCE * blur(standardized(tones, weights, 0.1), 0.7)[..., None]
    return tones if rgb is None else np.dstack([rgb / np.float32(40), tones])


def _padded(planes: Image) -> Image:
    return np.pad(planes, ((_STRIDE, _PATCH), (_STRIDE, _PATCH), (0, 0)), "edge")


def _patches(planes: Image, stride: int) -> Image:
    windows = sliding_window_view(planes, (_PATCH, _PATCH), axis=(0, 1))[::stride, ::stride]
    return windows.reshape(*windows.shape[:2], -1)


def _assign(wanted: Image, offers: Image, demand: Image) -> Image:
    """Choose a near offer for each wanted patch, at prices that spread the choices over all the offers (Sinkhorn)."""
    costs = wanted @ (-2 * offers.T)
    costs += np.square(offers).sum(axis=1)
    costs -= costs.min(axis=1, keepdims=True)
    costs -= costs.min(axis=0)
    costs *= -1 / (_HEAT * costs[::3, ::7].mean() + 1e-3)
    affinity = np.exp(np.maximum(costs, -30, out=costs), out=costs)
    appeal = np.ones(len(offers), np.float32)
    for _ in range(6):
        appeal = demand.sum() / len(offers) / ((demand / (affinity @ appeal)) @ affinity)
    affinity *= appeal
    return affinity.argmax(axis=1)
