"""Color spaces."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from moodloop.imaging.picture import Floats, Pixels


def to_lab(rgb: Pixels) -> NDArray[np.float32]:
    """Convert sRGB of shape (..., 3) to CIE Lab under D65, with L from 0 to 100."""
    if rgb.size == 0:
        return np.empty(rgb.shape, np.float32)
    row = np.multiply(rgb.reshape(1, -1, 3), 1 / 255, dtype=np.float32)
    return np.asarray(cv2.cvtColor(row, cv2.COLOR_RGB2Lab), np.float32).reshape(rgb.shape)


def from_lab(lab: Floats) -> Pixels:
    """Convert CIE Lab of shape (..., 3) to sRGB, clipping what it cannot show."""
    row = cv2.cvtColor(np.asarray(lab, np.float32).reshape(1, -1, 3), cv2.COLOR_Lab2RGB)
    return np.asarray(cv2.convertScaleAbs(row, alpha=255), np.uint8).reshape(lab.shape)


def from_hex(colors: Iterable[str]) -> Pixels:
    """Convert N colors written as "#rrggbb" to N×3 sRGB."""
    return np.array([list(bytes.fromhex(color[1:])) for color in colors], np.uint8)
