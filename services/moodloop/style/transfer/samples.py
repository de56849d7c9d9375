"""A style image at the size that its pattern is to have."""

import cv2
import numpy as np

from moodloop.imaging import Picture
from moodloop.imaging.picture import Pixels


def style_sample(picture: Picture, side: float = 256) -> Pixels:
    """Return the pixels whose Gram matrices stand for the style, on an object that is `side` pixels long."""
    zoom = side / np.sqrt(picture.rgb[..., 0].size)
    size = [int(np.clip(length * zoom, 32, 1024)) for length in picture.rgb.shape[1::-1]]
    return np.asarray(cv2.resize(picture.rgb, size, interpolation=cv2.INTER_AREA), np.uint8)
