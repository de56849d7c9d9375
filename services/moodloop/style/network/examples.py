"""Training examples: objects as a draft presents them, each in a style or a blend."""

from collections.abc import Sequence

import numpy as np

from moodloop.imaging import Picture
from moodloop.imaging.picture import Pixels
from moodloop.learning.trainee import Example
from moodloop.style.transfer import Look, Style, Subject
from moodloop.style.transfer.finishing import finish
from moodloop.style.transfer.painting import paint_with

_SAMPLE_SIDE = 288
_BLENDS = 0.15
# A larger pattern is a smaller crop, and so a cheaper step. The network sees only a neighborhood, and serves any scale.
_LARGEST_SCALE = 2.0


def make_example(picture: Picture, motifs: Sequence[Pixels], index: int, rng: np.random.Generator | None) -> Example:
    """The styles take turns by `index`. With `rng`, the scale varies and another is sometimes blended in.

    Without it the example is one to hold out, and keeps its picture for the sample sheet.
    """
    weights = np.eye(len(motifs), dtype=np.float32)[index % len(motifs)]
    scale, seed = 1.0, index
    if rng:
        scale, seed = _LARGEST_SCALE ** rng.random(), int(rng.integers(2**32))
        weights[rng.integers(len(motifs))] += rng.random() * (rng.random() < _BLENDS)
    else:
        picture = picture.resized(_SAMPLE_SIDE)
    planes = []

    def note(collage: Pixels, mask: Pixels, look: Look) -> Pixels:
        planes.append(np.dstack([collage, mask]))
        return collage

    styles = tuple(Style(_picture(motif), float(weight)) for motif, weight in zip(motifs, weights, strict=True))
    surface = Subject(picture).surface
    paint_with(note, surface, surface.mask, Look(styles, scale=scale), seed)
    return {"planes": planes[0], "weights": weights / weights.sum()} | ({} if rng else {"picture": picture.rgb})


def product_shot(rgb: Pixels, pattern: Pixels) -> Pixels:
    """Return the draft in which the network has painted this pattern."""
    subject = Subject(_picture(rgb))
    return finish(subject, Look((Style(subject.picture),)), [pattern])


def _picture(rgb: Pixels) -> Picture:
    return Picture(rgb, None, rgb.shape[1], rgb.shape[0], "")
