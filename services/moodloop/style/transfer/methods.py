"""The ways to make a picture. Each returns H×W×3 pixels at the subject's size, or H×W×4 if it has alpha."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from moodloop.imaging.filters import faded, resize
from moodloop.imaging.picture import Pixels
from moodloop.style.transfer.finishing import finish
from moodloop.style.transfer.painting import LoadVgg, Painter, Stage, paint, paint_with
from moodloop.style.transfer.samples import style_sample
from moodloop.style.transfer.settings import Look
from moodloop.style.transfer.subject import Subject

_DRAFT = (Stage(208, 6),)
_FINE = (Stage(256, 50), Stage(512, 16))
_GATYS_SIDE = 512


class Progress(Protocol):
    def __call__(self, done: float, preview: Callable[[], Pixels], /) -> None:
        """Hear after each step the share that is done. Raise to cancel.

        `preview()` makes the whole picture as it stands, at most 512 pixels a side.
        """


def draft(subject: Subject, look: Look, vgg: LoadVgg, *, seed: int = 0, painter: Painter | None = None) -> Pixels:
    """Make a picture while the user waits. A `painter` paints every part, and then `vgg` is never called."""
    if painter is None:
        return _optimized(subject, look, vgg, _DRAFT, seed, None)
    parts = subject.regions(look)
    patterns = [
        paint_with(painter, subject.surface, part.mask, part.look, seed) if part.is_painted else None for part in parts
    ]
    return finish(subject, look, patterns)


def fine(subject: Subject, look: Look, vgg: LoadVgg, *, seed: int = 0, progress: Progress | None = None) -> Pixels:
    """Make the picture that `draft` sketches for the same seed, sharper and closer to the style."""
    return _optimized(subject, look, vgg, _FINE, seed, progress)


def gatys(subject: Subject, look: Look, vgg: LoadVgg, *, seed: int = 0, progress: Progress | None = None) -> Pixels:
    """Run the published method on the whole frame, ground and all, at up to 512 pixels. It has nothing random.

    It heeds only the styles, their scale, the strength and the protected pixels.
    """
    if not look.styles or look.strength == 0:
        return _optimized(subject, look, vgg, _FINE, seed, progress)
    from moodloop.style.transfer.published import optimize_frame

    def shown(on: Subject, painted: Pixels) -> Pixels:
        rgb = faded(on.picture.rgb, resize(painted, on.picture.rgb.shape), look.strength)
        return on.output(rgb)

    def report(done: float, painted: Pixels) -> None:
        if progress:
            progress(done, lambda: shown(subject.preview, painted))

    content = subject.picture.resized(_GATYS_SIDE).rgb
    side = min(subject.length * len(content) / len(subject.picture.rgb) * look.scale, 1.5 * _GATYS_SIDE)
    samples = [(style_sample(style.picture, side), style.weight) for style in look.styles]
    return shown(subject, optimize_frame(vgg(), content, samples, report))


def _optimized(
    subject: Subject, look: Look, vgg: LoadVgg, stages: Sequence[Stage], seed: int, progress: Progress | None
) -> Pixels:
    def preview(patterns: Sequence[Pixels | None], latest: Callable[[], Pixels]) -> Pixels:
        return finish(subject.preview, look, [*patterns, latest()])

    parts = subject.regions(look)
    patterns: list[Pixels | None] = []
    finished, count = 0, sum(part.is_painted for part in parts)
    for part in parts:
        if not part.is_painted:
            patterns.append(None)
            continue
        for done, latest in paint(vgg, subject.surface, part.mask, part.look, stages, seed):
            if progress:
                progress((finished + done) / count, partial(preview, tuple(patterns), latest))
        patterns.append(latest())
        finished += 1
    return finish(subject, look, patterns)
