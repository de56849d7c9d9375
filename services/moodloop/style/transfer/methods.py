"""The ways to make a picture. Each returns H×W×3 pixels at the subject's size, or H×W×4 if it has alpha."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

import cv2
import numpy as np

from moodloop.imaging import bounds
from moodloop.imaging.picture import Pixels, fit, shrink
from moodloop.imaging.recoloring import recolor
from moodloop.style.transfer.samples import style_sample
from moodloop.style.transfer.settings import Look
from moodloop.style.transfer.subject import Subject

if TYPE_CHECKING:
    from moodloop.style.transfer.features import VggFeatures

# Called only when a look needs the network, so that the others never load PyTorch. Cache what it returns.
LoadVgg = Callable[[], "VggFeatures"]


class Progress(Protocol):
    def __call__(self, done: float, preview: Callable[[], Pixels], /) -> None:
        """Hear after each step the share that is done. Raise to cancel.

        `preview()` makes the whole picture as it stands, at most 512 pixels a side.
        """


class Painter(Protocol):
    def __call__(self, crop: Pixels, look: Look, /) -> Pixels:
        """Return the H×W×3 crop of an object in the look's styles, blended by their weights, at the same size.

        Sides are multiples of 8. The look's other settings are applied around this call.
        """


def draft(subject: Subject, look: Look, vgg: LoadVgg, *, seed: int = 0, painter: Painter | None = None) -> Pixels:
    """Make a picture while the user waits. A `painter` paints every part, and then `vgg` is never called."""
    return _make(subject, look, vgg, 8, None, painter)


def fine(subject: Subject, look: Look, vgg: LoadVgg, *, seed: int = 0, progress: Progress | None = None) -> Pixels:
    """Make the picture that `draft` sketches for the same seed, sharper and closer to the style."""
    return _make(subject, look, vgg, 40, progress, None)


def gatys(subject: Subject, look: Look, vgg: LoadVgg, *, seed: int = 0, progress: Progress | None = None) -> Pixels:
    """Run the published method: the whole frame, fp32, and 300 steps of L-BFGS."""
    return _make(subject, look, vgg, 300, progress, None)


def _make(
    subject: Subject, look: Look, vgg: LoadVgg, steps: int, progress: Progress | None, painter: Painter | None
) -> Pixels:
    result = subject.picture.rgb.copy()
    regions = subject.regions(look)
    for index, part in enumerate(regions):
        box = bounds(part.mask)
        original, mask = subject.picture.rgb[box], part.mask[box]
        width, height = (-(-side // 8) * 8 for side in fit((mask.shape[1], mask.shape[0]), 256))
        crop = shrink(original, (width, height))

        def paste(
            painted: Pixels, box: tuple[slice, slice] = box, mask: np.ndarray = mask, share: float = part.look.strength
        ) -> None:
            large = cv2.resize(painted, mask.shape[::-1])
            result[box][mask] = cv2.addWeighted(large, share, subject.picture.rgb[box], 1 - share, 0)[mask]

        if not part.look.styles:
            paste(recolor(original, mask, part.look.palette))
        elif painter:
            paste(painter(crop, part.look))
        else:
            from moodloop.style.transfer.optimizing import descend

            small = shrink(mask.view(np.uint8), (width, height)) > 0
            sample = style_sample(part.look.styles[0].picture, 256 * part.look.scale)
            for step, painted in enumerate(descend(vgg(), crop, small, sample, steps), 1):
                paste(painted)
                if progress:
                    size = fit((result.shape[1], result.shape[0]), 512)
                    progress((index + step / steps) / len(regions), lambda size=size: shrink(result, size))  # type: ignore[misc]
    return subject.with_alpha(result)
