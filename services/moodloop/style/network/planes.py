"""What the network is shown: one H×W image of bytes with 5 channels."""

from collections.abc import Sequence

import numpy as np

from moodloop.imaging.picture import Pixels

COLLAGE, MASK = slice(0, 3), slice(3, 4)
# The network has one input, so each style's share is a pixel of a square in the corner of one more plane.
SHARES, SQUARE = 4, 8
MAX_STYLES = SQUARE**2


def with_shares(planes: Pixels, weights: Sequence[float]) -> Pixels:
    """Add the last plane to the collage and its mask. `weights` has one for each of the network's styles."""
    shares = np.zeros(planes.shape[:2], np.uint8)
    shares[np.divmod(range(len(weights)), SQUARE)] = np.round(np.divide(weights, sum(weights)) * 255)
    return np.dstack([planes, shares])
