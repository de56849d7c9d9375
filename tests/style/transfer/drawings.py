import cv2
import numpy as np

from moodloop.imaging import Picture, to_lab


def picture(rgb, alpha=None):
    return Picture(rgb, alpha, rgb.shape[1], rgb.shape[0], "image/png")


def plain(color, height=64, width=64):
    return np.full((height, width, 3), color, np.uint8)


def spots(ground, color):
    rgb = plain(ground, 128, 128)
    for x, y in np.random.default_rng(0).integers(0, 128, (45, 2)).tolist():
        cv2.circle(rgb, (x, y), 6, color, -1, cv2.LINE_AA)
    return picture(rgb)


def disk(color, side=128, ground=255):
    """Return a disk with a soft edge on a plain ground, and how much of each pixel it covers."""
    y, x = np.indices((side, side)) - side / 2
    coverage = np.clip(0.4 * side - np.hypot(x, y), 0, 1)
    return (coverage[..., None] * color + (1 - coverage[..., None]) * ground).round().astype(np.uint8), coverage


def difference(first, second, mask):
    return np.linalg.norm(to_lab(first[mask]) - to_lab(second[mask]), axis=1).mean()


def no_network():
    raise AssertionError("the network was loaded")
