"""The picture to restyle, and what may change in it."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from moodloop.imaging import WORK_SIDE, Picture, find_object
from moodloop.imaging.picture import Mask, Pixels
from moodloop.style.transfer.settings import LARGEST_SIDE, Look


@dataclass(frozen=True, eq=False)
class Part:
    """A region with a look of its own, such as a cap. Only what is also on the object changes."""

    mask: Mask
    look: Look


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
        """The object's mask at the picture's size."""
        return self.enlarged(find_object(self.picture.resized(WORK_SIDE)) if self.mask is None else self.mask)

    def enlarged(self, mask: Mask) -> Mask:
        return cv2.resize(mask.astype(np.uint8) * 255, self.picture.rgb.shape[1::-1]) > 127

    def regions(self, look: Look) -> list[Part]:
        """Return what each look is to change, at the picture's size. None is empty and no two overlap."""
        left = self.object if self.protected is None else self.object & ~self.enlarged(self.protected)
        regions = []
        for part in reversed(self.parts):
            mask = self.enlarged(part.mask)
            regions.append(Part(left & mask, part.look))
            left = left & ~mask
        return [part for part in [Part(left, look), *regions] if part.look.strength > 0 and part.mask.any()]

    def with_alpha(self, rgb: Pixels) -> Pixels:
        """Return `rgb`, which lies over white as the picture's does, as straight RGBA if the picture has alpha."""
        alpha = self.picture.alpha
        if alpha is None:
            return rgb
        return np.dstack([~np.asarray(cv2.divide(~rgb, np.dstack([alpha] * 3), scale=255), np.uint8), alpha])
