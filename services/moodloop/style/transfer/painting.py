"""The flat pattern for one region, before it is shaded and given its lettering."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Protocol

import cv2
import numpy as np

from moodloop.imaging.filters import Box, Image, resize, scaled, widened
from moodloop.imaging.masks import bounds
from moodloop.imaging.picture import Mask, Pixels
from moodloop.style.transfer.collage import arrange
from moodloop.style.transfer.samples import at_side, motif
from moodloop.style.transfer.settings import Look
from moodloop.style.transfer.surface import Surface

if TYPE_CHECKING:
    from moodloop.style.transfer.features import VggFeatures

# Called only when a look needs the network, so that the others never load PyTorch. Cache what it returns.
LoadVgg = Callable[[], "VggFeatures"]

# The object's length for a painter, at a pattern scale of 1.
PAINTER_SIDE = 256
_LARGEST_PATTERN = 1280
# In a stage's sides. A pattern that is larger is refined at a lower resolution.
_LARGEST_SAMPLE = 1.5
_LEAST_SIDE = 32


class Painter(Protocol):
    def __call__(self, collage: Pixels, mask: Pixels, look: Look, /) -> Pixels:
        """Return the H×W×3 collage of the look's styles refined, in one pass. The H×W mask is 255 on the region.

        Sides are multiples of 8. The look's other settings are applied around this call.
        """


@dataclass(frozen=True)
class Stage:
    """A run of the optimizer, on at most `side` × `side` pixels' worth of the object."""

    side: int
    steps: int


def paint_with(painter: Painter, surface: Surface, mask: Mask, look: Look, seed: int) -> Pixels:
    """Make a collage and have the painter refine it, at the one size of pattern that a network knows."""
    pattern, share, side = _collage(surface, mask, look, _motifs(look), seed)
    box = widened(bounds(share > 0), 4)
    zoom = min(PAINTER_SIDE / side, 3 * PAINTER_SIDE / max(share.shape))
    rows, columns = scaled(share[box].shape, zoom / 8, _LEAST_SIDE // 8)
    start = resize(pattern[box], (8 * rows, 8 * columns))
    return _corrected(
        pattern, box, start, painter(start, (255 * resize(share[box], start.shape)).astype(np.uint8), look)
    )


def paint(
    vgg: LoadVgg, surface: Surface, mask: Mask, look: Look, stages: Sequence[Stage], seed: int
) -> Iterator[tuple[float, Callable[[], Pixels]]]:
    """Make a collage and refine it. Yield after each step the share done, and a way to get the pattern."""
    from moodloop.style.transfer.optimizing import descend

    motifs = _motifs(look)
    pattern, share, side = _collage(surface, mask, look, motifs, seed)
    # A pattern that is to be shaded is a flat print, with no outline. One that is not has to meet the ground itself.
    content = resize(surface.blank if surface.shaded else surface.content, share.shape)
    box = widened(bounds(share > 0), 4)
    runs = _plan(stages, share[box].size, side)
    done, total = 0.0, sum(steps * zoom**2 for zoom, steps in runs)
    yield 0, pattern.copy
    for zoom, steps in runs:
        size = scaled(share[box].shape, zoom, _LEAST_SIDE)
        samples = [(at_side(rgb, side * zoom), weight) for rgb, weight in motifs]
        start = resize(pattern[box], size)
        original, weight = resize(content[box], size), resize(share[box], size)
        for refined in descend(vgg(), start, original, weight, samples, steps, flat=surface.shaded):
            done += zoom**2 / total
            latest = partial(_corrected, pattern, box, start, refined)
            yield min(done, 1), latest
        pattern = latest()


def _motifs(look: Look) -> list[tuple[Pixels, float]]:
    return [(motif(style.picture), style.weight) for style in look.styles if style.weight > 0]


def _collage(
    surface: Surface, mask: Mask, look: Look, motifs: Sequence[tuple[Pixels, float]], seed: int
) -> tuple[Pixels, Image, float]:
    """Return the collage, the region's share of each of its pixels, and a style's side in those pixels."""
    shape = scaled(mask.shape, min(1, _LARGEST_PATTERN / max(mask.shape)), _LEAST_SIDE)
    side = max(surface.length / max(mask.shape), 0.5) * max(shape) * look.scale
    share = resize(surface.coverage * mask, shape)
    images, weights = zip(*motifs, strict=True)
    return arrange(images, weights, resize(surface.blank, shape), share, side, seed).draw(shape), share, side


def _plan(stages: Sequence[Stage], area: int, side: float) -> list[tuple[float, int]]:
    """Return the zoom and the steps of each stage, without those that a small picture makes needless."""
    runs: list[tuple[float, int]] = []
    for stage in stages:
        zoom = min(1, stage.side / max(area**0.5, side / _LARGEST_SAMPLE))
        if not runs or zoom > 1.2 * runs[-1][0]:
            runs.append((zoom, stage.steps))
    return runs


def _corrected(pattern: Pixels, box: Box, start: Pixels, refined: Pixels) -> Pixels:
    """Enlarge only what the optimizer changed, which keeps the collage's finer detail."""
    change = resize(refined.astype(np.float32) - start, pattern[box].shape, cv2.INTER_CUBIC)
    corrected = pattern.copy()
    corrected[box] = np.clip(pattern[box] + change + 0.5, 0, 255)
    return corrected
