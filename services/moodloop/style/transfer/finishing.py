"""From painted patterns to the product shot: where a look's settings take effect."""

from collections.abc import Sequence

import cv2
import numpy as np

from moodloop.imaging.color import from_hex
from moodloop.imaging.filters import blur, extend, faded, gray, mix, resize, standardized
from moodloop.imaging.picture import Mask, Pixels, Plane
from moodloop.imaging.recoloring import recolor
from moodloop.imaging.shading import relight
from moodloop.style.transfer.settings import Look
from moodloop.style.transfer.subject import Subject
from moodloop.style.transfer.surface import Surface


def finish(subject: Subject, look: Look, patterns: Sequence[Pixels | None]) -> Pixels:
    """Return the whole picture. `patterns` has for each of the subject's regions `subject.box` painted, at any size."""
    result = subject.picture.rgb.copy()
    changed, touched = None, np.zeros_like(subject.object[subject.box])
    for part, pattern in zip(subject.regions(look), patterns, strict=False):
        if part.look.strength == 0 or not part.mask.any() or (pattern is None and part.look.styles):
            continue
        restyled = _restyled(subject.surface, part.mask, part.look, pattern)
        share = blur(part.mask, 0.7) / (blur(part.mask | touched, 0.7) + 1e-6) if touched.any() else None
        changed = restyled if changed is None or share is None else mix(changed, restyled, share)
        touched |= part.mask
    if changed is not None:
        restored = subject.surface.restore(changed)
        spared = subject.object[subject.box] & (subject.kept[subject.box] | ~touched)
        if spared.any():
            restored = mix(restored, subject.surface.rgb, np.minimum(1.5 * blur(spared, 0.7), 1))
        np.copyto(result[subject.box], restored, where=touched[..., None])
    return subject.output(result)


def _restyled(surface: Surface, mask: Mask, look: Look, pattern: Pixels | None) -> Pixels:
    if (look.palette or look.keep_colors or look.texture_only) and not look.has_pattern:
        pattern = None
    if pattern is None or look.keep_colors or look.texture_only:
        base = _recolored(surface.blank, mask, look)
        if pattern is None:
            return faded(surface.blank, base, look.strength)
        levels = gray(surface.calmed(pattern))
        light = _relief(levels, mask, look.scale) if look.texture_only else _tones(levels, mask)
        return relight(
            faded(surface.blank, base, look.strength**0.5), look.strength * resize(light, mask.shape, cv2.INTER_CUBIC)
        )
    inside = resize(mask, pattern.shape) > 0
    pattern = surface.calmed(_in_palette(pattern, inside, look) if look.palette else pattern)
    # As strength falls the pattern goes first and its color last. Fading both together looks like a double exposure.
    even = np.full_like(pattern, cv2.mean(pattern, inside.view(np.uint8))[:3])
    pattern = faded(even, pattern, look.strength**0.5 * (0.92 if surface.shaded else 1))
    if surface.shaded:
        # Shade and highlights both gray a color.
        pattern = faded(cv2.cvtColor(gray(pattern), cv2.COLOR_GRAY2RGB), pattern, 1 if look.palette else 1.15)
    pattern = resize(pattern, mask.shape, cv2.INTER_CUBIC)
    return faded(
        surface.blank, relight(pattern, surface.light) if surface.shaded else pattern, 1 - (1 - look.strength) ** 1.6
    )


def _recolored(rgb: Pixels, mask: Mask, look: Look) -> Pixels:
    """Recolor the region and its border, into which neighbors and the ground are blended."""
    return extend(recolor(rgb, mask, look.palette), mask) if look.palette else rgb


def _in_palette(pattern: Pixels, inside: Mask, look: Look) -> Pixels:
    """Give the pattern's tones the palette's colors, dark to dark and light to light, in the palette's shares."""
    colors = from_hex(swatch.color for swatch in look.palette)
    order = gray(colors[None])[0].argsort()
    shares = np.array([swatch.share for swatch in look.palette])[order]
    levels = gray(pattern).astype(np.float32)
    smooth = blur(levels, max(0.6, max(levels.shape) / 400))
    counts = np.bincount(smooth[inside].round().astype(np.uint8), minlength=256)
    ranks = (counts.cumsum() - counts / 2) / counts.sum()
    ends = np.r_[0, shares.cumsum() / shares.sum()]
    stops = np.c_[0.82 * ends[:-1] + 0.18 * ends[1:], 0.18 * ends[:-1] + 0.82 * ends[1:]].ravel()
    table = np.stack([np.interp(ranks, stops, channel.repeat(2)) for channel in colors[order].T], axis=1)
    printed = table.round().astype(np.uint8)[smooth.round().astype(np.uint8)]
    return relight(printed, 0.07 * standardized(levels - blur(levels, max(levels.shape) / 60), inside, 2))


def _tones(levels: Plane, mask: Mask) -> Plane:
    """Return the pattern as light. Its broadest changes are left out, since they would pass for shading."""
    tones = np.tanh(0.8 * standardized(levels - 0.8 * blur(levels, max(levels.shape) / 12), mask, 3))
    return tones * np.where(tones > 0, np.float32(0.36), np.float32(0.46))


def _relief(levels: Plane, mask: Mask, scale: float) -> Plane:
    """Return the light on the pattern as a relief, lit from the upper left."""
    height = blur(levels, max(0.6, max(levels.shape) * scale / 400))
    slope = cv2.Scharr(height, -1, 1, 0) / 50 + cv2.Scharr(height, -1, 0, 1) / 35
    return 0.22 * np.tanh(0.7 * standardized(slope, mask, 0.5))
