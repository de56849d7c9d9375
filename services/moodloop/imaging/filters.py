"""Resizing and smoothing whose cost does not grow with the radius."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from moodloop.imaging.picture import Mask, Plane

Image = NDArray[Any]
Box = tuple[slice, slice]


def resize(image: Image, shape: tuple[int, ...], enlarging: int = cv2.INTER_LINEAR) -> Image:
    """Return `image` with the height and width of `shape`. A mask comes back as floats from 0 to 1."""
    if image.dtype == np.bool_:
        image = image.astype(np.float32)
    shrinks = shape[0] < image.shape[0] and shape[1] < image.shape[1]
    return cv2.resize(image, (shape[1], shape[0]), interpolation=cv2.INTER_AREA if shrinks else enlarging)


def scaled(shape: tuple[int, ...], zoom: float, least: int = 1) -> tuple[int, int]:
    return max(least, round(shape[0] * zoom)), max(least, round(shape[1] * zoom))


def blur(image: Image, sigma: float) -> Image:
    """Return a Gaussian blur, as float32."""
    image = image.astype(np.float32, copy=False)
    if sigma <= 4:
        return cv2.GaussianBlur(image, (0, 0), sigma)
    return resize(cv2.GaussianBlur(resize(image, scaled(image.shape, 3 / sigma)), (0, 0), 3), image.shape)


def grow(mask: Mask, pixels: int) -> Mask:
    return cv2.dilate(mask.astype(np.uint8), np.ones((2 * pixels + 1,) * 2, np.uint8)) > 0


def widened(box: Box, margin: int, zoom: float = 1) -> Box:
    """Return the box with a margin, in a picture that `zoom` was applied to."""
    rows, columns = (
        slice(max(0, int((span.start - margin) / zoom)), math.ceil((span.stop + margin) / zoom)) for span in box
    )
    return rows, columns


def extend(image: Image, known: Mask) -> Image:
    """Return `image` with every pixel that is not `known` continued smoothly from the nearest that are."""
    if known.all() or not known.any():
        return image.copy()
    weights = known.astype(np.uint8) * np.uint8(255)
    return cv2.copyTo(image, weights, _fill(cv2.copyTo(image, weights), weights, image.dtype))


def _fill(weighted: Image, weights: Plane, kind: np.dtype[Any]) -> Image:
    """Average what is known into ever coarser pictures, and fill the gaps of each from the next."""
    half = scaled(weights.shape, 0.5)
    sums, shares = (resize(plane, half).astype(np.float32, copy=False) for plane in (weighted, weights))
    trust = shares[..., None] / 255 if sums.ndim == 3 else shares / 255
    filled = sums / np.maximum(trust, 1e-9)
    if shares.min() < 1 and max(half) > 1:
        trust = np.minimum(4 * trust, 1)
        filled = filled * trust + _fill(sums, shares, filled.dtype) * (1 - trust)
    return resize(cv2.convertScaleAbs(filled) if kind == np.uint8 else filled, weights.shape)


def smooth_within_edges(plane: Plane, sigma: float, step: float) -> Plane:
    """Blur a float32 plane except across differences well over `step`: He's guided filter, with itself as the guide."""
    small = resize(plane, scaled(plane.shape, min(1, 4 / sigma)))
    sigma = min(sigma, 4)
    mean = blur(small, sigma)
    variance = np.maximum(blur(small * small, sigma) - mean * mean, 0)
    slope = variance / (variance + step**2)
    return resize(blur(slope, sigma), plane.shape) * plane + resize(blur(mean * (1 - slope), sigma), plane.shape)


def mix(first: Image, second: Image, share: Plane) -> Image:
    """Return `first` where the H×W `share` is 0 and `second` where it is 1."""
    share = share.astype(np.float32, copy=False)
    return cv2.blendLinear(first, second, 1 - share, share)


def faded(first: Image, second: Image, share: float) -> Image:
    return cv2.addWeighted(first, 1 - share, second, share, 0)


def standardized(plane: Plane, weights: Plane | None, floor: float) -> Plane:
    """Return the plane in standard deviations under `weights`. `floor` adds to that unit, so noise stays small."""
    weights = None if weights is None else resize(weights, plane.shape) + np.float32(1e-6)
    centered = plane - np.float32(np.average(plane, weights=weights))
    return centered / np.float32(np.sqrt(np.average(centered**2, weights=weights)) + floor)


def gray(rgb: Image) -> Plane:
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
