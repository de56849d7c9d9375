"""An object's surface: taken off the product shot, and put back once it is changed."""

from functools import cached_property

import cv2
import numpy as np

from moodloop.imaging.filters import blur, gray, mix, resize, scaled, widened
from moodloop.imaging.labels import find_labels
from moodloop.imaging.lettering import Line, find_lettering
from moodloop.imaging.masks import bounds
from moodloop.imaging.matting import distance, take_apart
from moodloop.imaging.picture import Mask, Pixels, Plane
from moodloop.imaging.shading import find_light, relight

# Levels out of 255: the least by which an outline differs from the ground, and ink from its surface.
_OUTLINE_CONTRAST = 34
_INK_CONTRAST = 110
_DARK_INK, _LIGHT_INK = 18, 246


class Surface:
    """All arrays have the size of `rgb`, a crop around the object."""

    def __init__(self, rgb: Pixels, alpha: Pixels | None, mask: Mask, shaded: bool, lettered: bool) -> None:
        self.rgb, self.mask, self.shaded = rgb, mask, shaded
        self.length = max(mask[bounds(mask)].shape)
        self._matte = take_apart(rgb, alpha, mask)
        self._lines = find_lettering(self._matte.surface, mask) if lettered else []
        self.blank = self._matte.surface.copy()
        """The object without lettering or ground."""
        for line in self._lines:
            inked = np.minimum(3 * blur(line.ink, 0.7), 1)
            self.blank[line.box] = mix(self.blank[line.box], line.blank, inked)
        self._labels = find_labels(self.blank, mask, self._lines) if self._lines else None

    @property
    def coverage(self) -> Plane:
        return self._matte.coverage

    @cached_property
    def content(self) -> Pixels:
        """The object on its ground without its lettering, of which a network would paint ghosts."""
        return mix(self._matte.ground, self.blank, self.coverage) if self._lines else self.rgb

    @cached_property
    def light(self) -> Plane:
        """The shading and highlights, and a darkening toward the outline that rounds a flat-lit object."""
        light = find_light(self.blank, self.mask)
        if self._lines:
            light *= 1 - 0.4 * resize(self._zone, light.shape)
        return light - 0.3 * self._rim(1 / 45) ** 2

    def calmed(self, pattern: Pixels) -> Pixels:
        """Return the pattern, faded to an even color behind lettering."""
        if not self._lines:
            return pattern
        zone = self._zone
        small = resize(pattern, zone.shape).astype(np.float32)
        sigma = max(zone.shape) / 10
        even = blur(small * zone[..., None], sigma) / (blur(zone, sigma)[..., None] + 1e-6)
        return mix(pattern, resize(cv2.convertScaleAbs(even), pattern.shape), resize(0.88 * zone, pattern.shape))

    def restore(self, changed: Pixels) -> Pixels:
        """Return the crop with `changed` as the object's surface, and with its lettering, outline and ground."""
        bare = self._outlined(changed)
        changed, leaning = bare.copy(), 0
        for line in self._lines:
            inked, is_light = self._inked(bare[line.box], line, leaning)
            # Boxes overlap, and a letter that took two inks would show as an outline.
            changed[line.box] = mix(changed[line.box], inked, line.ink > 0.02)
            # On a middle tone either ink would do, so later lines follow the first.
            leaning = leaning or (30 if is_light else -30)
        if self._labels is not None:
            changed = mix(changed, self._matte.surface, self._labels)
        return mix(self._matte.ground, changed, self.coverage)

    @cached_property
    def _zone(self) -> Plane:
        ink = np.zeros(self.mask.shape, np.float32)
        for line in self._lines:
            ink[widened(line.box, self.length // 70)] = 1
        zone = resize(ink, scaled(ink.shape, min(1, 256 / self.length)))
        if self._labels is not None:
            zone *= 1 - resize(self._labels, zone.shape)
        return np.minimum(1.5 * blur(zone, max(zone.shape) / 45), 1)

    def _rim(self, width: float) -> Plane:
        """Return 1 at the outline, falling to 0 over about twice `width` of the object's length."""
        return np.minimum(2.2 * (1 - blur(self.mask, max(1.5, width * self.length))), 1)

    def _outlined(self, changed: Pixels) -> Pixels:
        """Shade the surface wherever it would sink into the ground, most of all along the outline."""
        ground = self._matte.ground
        wanted = _OUTLINE_CONTRAST * (0.55 + 0.45 * self._rim(1 / 100))
        apart = distance(changed, ground)
        lacking = np.maximum(wanted - apart, 0)
        levels = gray(ground).astype(np.float32)
        # Inside the outline only a white ground is a danger, since white there reads as a hole.
        lacking *= np.where(levels > 235, np.float32(1), self._rim(1 / 100))
        return relight(changed, lacking / np.where(levels > 70, -levels, 255 - levels))

    def _inked(self, changed: Pixels, line: Line, leaning: int) -> tuple[Pixels, bool]:
        """Print the line in its own ink if that still stands out, or else in white or black. Say if it is light."""
        original = self._matte.surface[line.box]
        core = line.ink > 0.8 * line.ink.max() - 1e-6
        ink, before, after = (float(gray(image)[core].mean()) for image in (original, line.blank, changed))
        if abs(ink - after) >= min(_INK_CONTRAST, 0.85 * abs(ink - before)):
            return mix(changed, original, np.minimum(1.3 * line.ink, 1)), ink > after
        is_light = after < 135 + leaning
        new_ink = _LIGHT_INK if is_light else _DARK_INK
        # What was faint stays modest: it may be stitching or a weave.
        opacity = min(1, 2 * abs(ink - before) / abs(new_ink - after))
        return mix(changed, np.full_like(changed, new_ink), opacity * line.ink), is_light
