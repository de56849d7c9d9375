"""The flat pattern for one region, before it is shaded and given its lettering."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Protocol

import cv2
import numpy as np

from moodloop.imaging.filters import Box, resize, scaled, widened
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
    def __call__(self, crop: Pixels, look: Look, /) -> Pixels:
        """Return the H×W×3 crop of an object in the look's styles, blended by their weights, at the same size.

        Sides are multiples of 8. The look's other settings are applied around this call.
        """


@dataclass(frozen=True)
class Stage:
    """A run of the optimizer, on at most `side` × `side` pixels' worth of the object."""

    side: int
    steps: int


def paint_with(painter: Painter, surface: Surface, look: Look) -> Pixels:
    """A network's pattern has one size in pixels, so the object is resized to set its scale."""
    length = min(PAINTER_SIDE / look.scale, 3 * PAINTER_SIDE)
    rows, columns = scaled(surface.mask.shape, length / max(surface.mask.shape) / 8, _LEAST_SIDE // 8)
    return painter(resize(surface.content, (8 * rows, 8 * columns)), look)


def paint(
    vgg: LoadVgg, surface: Surface, mask: Mask, look: Look, stages: Sequence[Stage], seed: int
) -> Iterator[tuple[float, Callable[[], Pixels]]]:
    """Make a collage and refine it. Yield after each step the share done, and a way to get the pattern."""
    from moodloop.style.transfer.optimizing import descend

    styles = [style for style in look.styles if style.weight > 0]
    motifs, weights = [motif(style.picture) for style in styles], [style.weight for style in styles]
    shape = scaled(mask.shape, min(1, _LARGEST_PATTERN / max(mask.shape)), _LEAST_SIDE)
    side = max(surface.length / max(mask.shape), 0.5) * max(shape) * look.scale
    share = resize(surface.coverage * mask, shape)
    blank = resize(surface.blank, shape)
    pattern = arrange(motifs, weights, blank, share, side, seed).draw(shape)
    # A pattern that is to be shaded is a flat print, with no outline. One that is not has to meet the ground itself.
    content = blank if surface.shaded else resize(surface.content, shape)
    box = widened(bounds(share > 0), 4)
    runs = _plan(stages, share[box].size, side)
    done, total = 0.0, sum(steps * zoom**2 for zoom, steps in runs)
    yield 0, pattern.copy
    for zoom, steps in runs:
        size = scaled(share[box].shape, zoom, _LEAST_SIDE)
        samples = [(at_side(rgb, side * zoom), weight) for rgb, weight in zip(motifs, weights, strict=True)]
        start = resize(pattern[box], size)
        original, weight = resize(content[box], size), resize(share[box], size)
        for refined in descend(vgg(), start, original, weight, samples, steps, flat=surface.shaded):
            done += zoom**2 / total
            latest = partial(_corrected, pattern, box, start, refined)
            yield min(done, 1), latest
        pattern = latest()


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
