"""Where the object is."""

import cv2
import numpy as np

from moodloop.imaging.ground import estimate_ground, inside_bars
from moodloop.imaging.picture import Mask, Picture
from moodloop.imaging.silhouette import silhouette

_LEAST_SIDE = 8


def find_object(picture: Picture) -> Mask:
    """Return the object's H×W mask, which is never empty, for a picture no larger than `WORK_SIDE`.

    Alpha is the mask if there is one. A picture with no ground is all object.
    """
    if picture.alpha is not None:
        mask = picture.alpha > picture.alpha.max() // 2
        if not mask.all():
            return mask if mask.any() else ~mask
    ycc = np.asarray(cv2.cvtColor(picture.rgb, cv2.COLOR_RGB2YCrCb), np.uint8)
    photo = inside_bars(ycc)
    mask = np.zeros(ycc.shape[:2], np.bool_)
    mask[photo] = True
    if min(ycc[photo].shape[:2]) >= _LEAST_SIDE and (ground := estimate_ground(ycc[photo])):
        found = silhouette(ycc[photo], ground)
        if found.any():
            mask[photo] = found
    return mask


def bounds(mask: Mask) -> tuple[slice, slice]:
    """Return the rows and columns that hold the object, so that `rgb[bounds(mask)]` crops to it."""
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return slice(top, top + height), slice(left, left + width)


def aspect_ratio(mask: Mask) -> float:
    """Return the object's width divided by its height."""
    height, width = mask[bounds(mask)].shape
    return width / height
