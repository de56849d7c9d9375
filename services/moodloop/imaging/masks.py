"""Where the object is."""

import cv2
import numpy as np

from moodloop.imaging.picture import Mask, Picture


def find_object(picture: Picture) -> Mask:
    """Return the object's H×W mask, which is never empty."""
    rgb = picture.rgb
    if picture.alpha is not None:
        mask = picture.alpha > picture.alpha.max() // 2
    else:
        ground = np.median(np.concatenate([rgb[0], rgb[-1], rgb[:, 0], rgb[:, -1]]), axis=0)
        mask = cv2.inRange(rgb, ground - 6, ground + 6) == 0
    return mask if mask.any() else ~mask


def bounds(mask: Mask) -> tuple[slice, slice]:
    """Return the rows and columns that hold the object, so that `rgb[bounds(mask)]` crops to it."""
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return slice(top, top + height), slice(left, left + width)


def aspect_ratio(mask: Mask) -> float:
    """Return the object's width divided by its height."""
    height, width = mask[bounds(mask)].shape
    return width / height
