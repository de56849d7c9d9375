"""An object in new colors."""

from collections.abc import Sequence

import numpy as np

from moodloop.imaging.color import from_hex, from_lab, to_lab
from moodloop.imaging.palettes import Swatch
from moodloop.imaging.picture import Mask, Pixels


def recolor(rgb: Pixels, mask: Mask, swatches: Sequence[Swatch]) -> Pixels:
    """Return the H×W×3 picture with the object under `mask` in the palette's colors and shares, shading kept."""
    lab = to_lab(rgb[mask])
    colors = to_lab(from_hex(swatch.color for swatch in swatches))
    order = colors[:, 0].argsort()
    shares = np.cumsum([swatches[index].share for index in order])
    for index, members in zip(
        order, np.split(lab[:, 0].argsort(), (shares[:-1] / shares[-1] * len(lab)).astype(int)), strict=True
    ):
        if len(members):
            lab[members] = colors[index] + (lab[members] - np.median(lab[members], axis=0)) * [1, 0, 0]
    result = rgb.copy()
    result[mask] = from_lab(lab)
    return result
