"""Small drawn images, as files' bytes."""

import io

import numpy as np
from PIL import Image


def png(array):
    Image.fromarray(array).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)))


def band(top, bottom):
    """Return a mask of the rows between two shares of the height."""
    mask = np.zeros((40, 40), np.uint8)
    mask[round(40 * top) : round(40 * bottom)] = 255
    return png(mask)


def stripes(first=(200, 30, 30), second=(250, 210, 60)):
    diagonal = np.add.outer(np.arange(64), np.arange(64))
    return png(np.array([first, second], np.uint8)[diagonal // 8 % 2])
