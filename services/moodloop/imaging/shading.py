"""Light and shade, lifted off one surface and laid on another.

Light is an H×W float32 plane: -1 is black, 0 leaves a color as it is, and 1 is white.
"""

import cv2
import numpy as np

from moodloop.imaging.filters import gray, mix, smooth_within_edges
from moodloop.imaging.picture import Mask, Pixels, Plane

# Black leather and white canvas show their form in a few levels, which a patterned surface would swallow.
_LEAST_SPREAD = 0.16
_MOST_GAIN = 2.2


def light_over(levels: Plane, base: Plane) -> Plane:
    """Return the light that turns a surface whose gray is `base` into `levels`, both from 0 to 255."""
    change = levels - base
    return change / np.where(change < 0, base + 50, 305 - base)


def find_light(rgb: Pixels, mask: Mask) -> Plane:
    """Return the object's shading and highlights, with a trace of the tones of its parts."""
    levels = gray(rgb).astype(np.float32)
    middle = np.float32(np.median(levels[mask]))
    base = 0.72 * smooth_within_edges(levels, max(mask.shape) / 10, 45) + 0.28 * middle
    light = light_over(levels, base)
    gain = float(np.clip(_LEAST_SPREAD / (light[mask].std() + 1e-6), 1.25, _MOST_GAIN))
    return np.tanh(gain * light)


def relight(rgb: Pixels, light: Plane) -> Pixels:
    extreme = cv2.cvtColor((light > 0) * np.uint8(255), cv2.COLOR_GRAY2RGB)
    return mix(rgb, extreme, np.minimum(np.abs(light), 1))
