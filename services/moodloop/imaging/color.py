"""Color spaces."""

import cv2
import numpy as np
from numpy.typing import NDArray

from moodloop.imaging.picture import Pixels


def to_lab(rgb: Pixels) -> NDArray[np.float32]:
    """Convert sRGB of shape (..., 3) to CIE Lab under D65, with L from 0 to 100."""
    if rgb.size == 0:
        return np.empty(rgb.shape, np.float32)
    row = np.multiply(rgb.reshape(1, -1, 3), 1 / 255, dtype=np.float32)
    return np.asarray(cv2.cvtColor(row, cv2.COLOR_RGB2Lab), np.float32).reshape(rgb.shape)
