"""The picture to restyle, and what may change in it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from moodloop.imaging import WORK_SIDE, Picture, bounds, find_object
from moodloop.imaging.contact import without_contact_shadow
from moodloop.imaging.filters import Box, extend, grow, resize, widened
from moodloop.imaging.matting import enlarge, snap, unblended
from moodloop.imaging.picture import Mask, Pixels
from moodloop.style.transfer.settings import LARGEST_SIDE, Look
from moodloop.style.transfer.surface import Surface

PREVIEW_SIDE = 512
_MARGIN = 4


@dataclass(frozen=True, eq=False)
class Part:
    """A region with a look of its own, such as a cap. Only what is also on the object changes."""

    mask: Mask
    look: Look

    @property
    def is_painted(self) -> bool:
        return bool(self.look.styles and self.look.strength > 0 and self.mask.any())


@dataclass(frozen=True, eq=False)
class Subject:
    """A picture of up to `LARGEST_SIDE` pixels a side. Each mask is boolean and spans the frame, at any resolution.

    Use one subject for all the pictures of a family: it keeps what it has worked out.
    """

    picture: Picture
    mask: Mask | None = None
    """The object. It is found if this is None."""
    protected: Mask | None = None
    """Pixels that stay as they are."""
    parts: tuple[Part, ...] = ()
    """A later part covers an earlier one, and the rest of the object takes the main look."""
    keep_shading: bool = True
    protect_lettering: bool = True

    def __post_init__(self) -> None:
        height, width = self.picture.rgb.shape[:2]
        if max(height, width) > LARGEST_SIDE:
            raise ValueError(f"the picture is {width} × {height} pixels. Use at most {LARGEST_SIDE} a side.")

    @cached_property
    def object(self) -> Mask:
        """Every pixel that the object touches, at the picture's size. No other ever changes.

        A caller's mask is obeyed exactly if it is as large as the picture. A smaller one is fitted to the edges.
        """
        if self.mask is not None and len(self.mask) >= len(self.picture.rgb):
            return enlarge(self.mask, self.picture.rgb.shape)
        mask = snap(self.picture, self._rough)
        return without_contact_shadow(self.picture.rgb, mask) if self.picture.alpha is None and mask.any() else mask

    @cached_property
    def _rough(self) -> Mask:
        return find_object(self.picture.resized(WORK_SIDE)) if self.mask is None else self.mask

    @property
    def length(self) -> int:
        """The object's longer side, against which a pattern's scale is measured."""
        return max(self.object[bounds(self.object)].shape)

    @cached_property
    def box(self) -> Box:
        """The object with a little ground around it."""
        return widened(bounds(self.object), _MARGIN)

    @cached_property
    def surface(self) -> Surface:
        """What lies in `box`."""
        alpha = None if self.picture.alpha is None else self.picture.alpha[self.box]
        return Surface(
            self.picture.rgb[self.box], alpha, self.object[self.box], self.keep_shading, self.protect_lettering
        )

    @cached_property
    def kept(self) -> Mask:
        """The protected pixels, at the picture's size."""
        return np.zeros_like(self.object) if self.protected is None else self._to_outline(self.protected)

    @cached_property
    def preview(self) -> Self:
        """The same subject, small enough to finish quickly."""
        small = self.picture.resized(PREVIEW_SIDE)
        return self if small is self.picture else replace(self, picture=small, mask=self._rough)

    def regions(self, look: Look) -> list[Part]:
        """Return the main look and then the parts, each with the pixels of `box` that it gets. No two overlap."""
        left, regions = self.object[self.box], []
        for part in reversed(self.parts):
            mask = self._to_outline(part.mask)[self.box]
            regions.append(Part(left & mask, part.look))
            left = left & ~mask
        return [Part(left, look), *reversed(regions)]

    def output(self, rgb: Pixels) -> Pixels:
        """Put the protected pixels back into `rgb`, which lies over white, and add the picture's alpha if any."""
        np.copyto(rgb, self.picture.rgb, where=self.kept[..., None])
        alpha = self.picture.alpha
        return rgb if alpha is None else np.dstack([unblended(rgb, alpha), alpha])

    def _to_outline(self, mask: Mask) -> Mask:
        """Enlarge a region, and let it reach an outline that it nearly touches: a sliver left there would show."""
        shape = self.picture.rgb.shape
        zoom = max(1, len(self.object) / min(len(mask), len(self._rough)))
        rim = self.object & grow(~self.object, round(2 * zoom))
        large = resize(mask.astype(np.uint8) * np.uint8(255), shape) > 60
        inward = extend(large * np.uint8(255), self.object & ~rim) > 127
        return large | (rim & inward & grow(large, round(2 * zoom)))
