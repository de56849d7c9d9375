"""What the network is shown: one H×W image of bytes with 5 channels."""

from collections.abc import Sequence

import numpy as np

from moodloop.imaging import Picture, find_object
from moodloop.imaging.filters import extend, grow
from moodloop.imaging.picture import Pixels
from moodloop.style.transfer.collage import arrange

COLLAGE, MASK = slice(0, 3), slice(3, 4)
# The network has one input, so each style's share is a pixel of a square in the corner of one more plane.
SHARES, SQUARE = 4, 8
MAX_STYLES = SQUARE**2


def picture_planes(crop: Pixels, motifs: Sequence[Pixels], weights: Sequence[float], scale: float, seed: int) -> Pixels:
    """Return the planes up to `SHARES`, for the crop of an object and the styles that have a weight above 0."""
    mask = find_object(Picture(crop, None, crop.shape[1], crop.shape[0], ""))
    # A light ground would draw the style's lightest patches to the outline.
    inside = ~grow(~mask, 1)
    surface = extend(crop, inside if inside.any() else mask)
    collage = arrange(motifs, weights, surface, mask.astype(np.float32), scale * max(mask.shape), seed).draw(mask.shape)
    return np.dstack([collage, mask * np.uint8(255)])


def with_shares(planes: Pixels, weights: Sequence[float]) -> Pixels:
    """`weights` has one for each of the network's styles."""
    shares = np.zeros(planes.shape[:2], np.uint8)
    shares[np.divmod(range(len(weights)), SQUARE)] = np.round(np.divide(weights, sum(weights)) * 255)
    return np.dstack([planes, shares])
