"""Where the object is."""

import cv2
import numpy as np

from moodloop.imaging.clutter import object_in_clutter
from moodloop.imaging.ground import Ground, estimate_ground, inside_bars
from moodloop.imaging.picture import Mask, Picture, Pixels
from moodloop.imaging.silhouette import silhouette

_LEAST_SIDE = 8
_SHOP_WHITE = 242
# A studio sweep fits a smooth surface to within this many levels, and a room seldom does.
_STUDIO_ERROR = 1.5


def find_object(picture: Picture) -> Mask:
    """Return the object's H×W mask, which is never empty, for a picture no larger than `WORK_SIDE`.

    Alpha is the mask if there is one. A picture in which nothing stands out from a ground is all object.
    """
    if picture.alpha is not None:
        mask = picture.alpha > picture.alpha.max() // 2
        if not mask.all():
            return mask if mask.any() else ~mask
    ycc = np.asarray(cv2.cvtColor(picture.rgb, cv2.COLOR_RGB2YCrCb), np.uint8)
    photo = inside_bars(ycc)
    mask = np.zeros(ycc.shape[:2], np.bool_)
    mask[photo] = True
    if min(ycc[photo].shape[:2]) >= _LEAST_SIDE and (found := _separate(picture.rgb[photo], ycc[photo])) is not None:
        mask[photo] = found
    return mask


def _separate(rgb: Pixels, ycc: Pixels) -> Mask | None:
    """Try a smooth ground first, which is faster and keeps finer detail than the search in clutter."""
    ground = estimate_ground(ycc)
    if ground is None:
        return object_in_clutter(rgb)
    found = silhouette(ycc, ground)
    if not found.any():
        return None if ground.is_plain else object_in_clutter(rgb)
    if _holds_scenery(found, ground) and (alone := object_in_clutter(rgb)) is not None:
        return alone
    return found


def _holds_scenery(found: Mask, ground: Ground) -> bool:
    """A wall can pass for the whole ground, and then the floor and the furniture pass for the object."""
    if cv2.mean(ground.colors[::8, ::8])[0] >= _SHOP_WHITE:
        return False  # On a shop's white, what reaches the frame is a tight crop.
    sides = [found[1], found[-2], found[:, 1], found[:, -2]]
    if np.concatenate(sides).mean() < 0.03:
        return False
    if found[[1, 1, -2, -2], [1, -2, 1, -2]].any():
        return True
    if ground.error > _STUDIO_ERROR and found[:, 1].any() and found[:, -2].any():
        return True
    # A product that runs out of the picture is still compact, and scenery sprawls.
    outlines, _ = cv2.findContours(found.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return not ground.is_plain and bool(found.sum() < 0.7 * cv2.contourArea(cv2.convexHull(np.vstack(outlines))))


def bounds(mask: Mask) -> tuple[slice, slice]:
    """Return the rows and columns that hold the object, so that `rgb[bounds(mask)]` crops to it."""
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return slice(top, top + height), slice(left, left + width)


def aspect_ratio(mask: Mask) -> float:
    """Return the object's width divided by its height."""
    height, width = mask[bounds(mask)].shape
    return width / height
