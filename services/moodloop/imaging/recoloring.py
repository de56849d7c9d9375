"""An object in a palette's colors.

The object's materials are laid end to end, each from its top to its bottom, and cut at the palette's shares. So colors
change where materials do, and a material that has to hold two fades from one to the other as if it were dipped.
"""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from moodloop.imaging.color import from_hex, from_lab, to_lab
from moodloop.imaging.filters import Image, blur, extend, gray, resize, scaled
from moodloop.imaging.masks import bounds
from moodloop.imaging.palettes import Swatch, palette
from moodloop.imaging.picture import Mask, Picture, Pixels
from moodloop.imaging.shading import light_over, relight

_WORK_SIDE = 1280
# Shade changes a material's lightness a lot, so only a large step in it tells two apart.
_WEIGHTS = np.array([0.55, 1, 1], np.float32)
_APART = 24
# How far a share may give way so that a color ends where a material does.
_SLACK = 0.07
_FADE = 0.02
_MOST_TO_PERMUTE = 6


def recolor(rgb: Pixels, mask: Mask, swatches: Sequence[Swatch]) -> Pixels:
    """Return the H×W×3 picture with the object under `mask` in the palette's colors and shares, shading kept.

    Shares need not sum to 1. Nothing outside `mask` changes: `matting` blends the outline's pixels into a ground.
    """
    result = rgb.copy()
    if not mask.any():
        return result
    box = bounds(mask)
    rgb, mask = rgb[box], mask[box]
    shape = scaled(mask.shape, min(1, _WORK_SIDE / max(mask.shape)))
    inside = resize(mask, shape) > 0
    small = extend(resize(rgb, shape), inside)
    members = _materials(small, inside)
    levels = gray(small)
    tones = [np.median(levels[inside & (member >= member[inside].max() / 2)]) for member in members]
    areas = (members * inside).sum(axis=2) + 1e-6
    rows = _colors_by_row(areas, [swatch for swatch in swatches if swatch.share > 0])
    base = np.tensordot(_base_tones(np.array(tones), areas, rows), members, 1)
    lab = members.transpose(1, 2, 0) @ rows.swapaxes(0, 1)
    base += _offsets(levels - base, lab, inside, swatches)
    light = light_over(gray(rgb).astype(np.float32), resize(base, mask.shape))
    # Broad, mild shading is flattened a little, so that the colors read as the palette's.
    light *= np.minimum(0.7 + 1.5 * np.abs(light), 1.1)
    np.copyto(result[box], relight(resize(from_lab(lab), mask.shape), light), where=mask[..., None])
    return result


def _base_tones(tones: Image, areas: Image, rows: Image) -> Image:
    """Move each material's tone toward those that get its color, so that they stay apart as lighter and darker."""
    sizes = areas.sum(axis=1)
    colors = (rows * areas[..., None]).sum(axis=1) / sizes[:, None]
    kin = np.exp(-np.square(colors[:, None] - colors).sum(axis=2) / 40**2) * sizes**2
    return (0.55 * tones + 0.45 * kin @ tones / kin.sum(axis=1)).astype(np.float32)


def _offsets(shade: Image, lab: Image, mask: Mask, swatches: Sequence[Swatch]) -> Image:
    """Return the usual shade where each color lies. Without it, one that falls in shadow would never show as itself."""
    colors = to_lab(from_hex(swatch.color for swatch in swatches))
    nearest = (np.square(colors).sum(axis=1) - 2 * lab @ colors.T).argmin(axis=2)
    usual = np.zeros(len(colors), np.float32)
    for index in np.unique(nearest[mask]):
        usual[index] = np.median(shade[mask & (nearest == index)])
    return blur(usual[nearest], max(mask.shape) / 100)


def _materials(rgb: Pixels, mask: Mask) -> Image:
    """Return M×H×W: how much each pixel belongs to each material, from the darkest to the lightest."""
    found = palette(Picture(rgb, None, rgb.shape[1], rgb.shape[0], ""), mask)
    centers: list[Image] = []
    for color in _features(from_hex(swatch.color for swatch in found)):
        if all(np.linalg.norm(color - center) > _APART for center in centers):
            centers.append(color)
    centers.sort(key=lambda center: center[0])
    features = _features(rgb)
    distances = np.array([np.sqrt(np.square(features - center) @ np.ones(3, np.float32)) for center in centers])
    members = np.exp((distances.min(axis=0) - distances) / 4)
    members /= members.sum(axis=0)
    # A glint, or the blend along a seam, goes with its neighbors and not with the material that it resembles.
    members = np.array([(member + 0.02) * blur(member, max(mask.shape) / 100) ** 2 for member in members]) ** 1.5
    return members / members.sum(axis=0)


def _features(rgb: Pixels) -> Image:
    """Return Lab with strong chroma compressed, since that too varies with the light."""
    lab = to_lab(rgb) * _WEIGHTS
    lab[..., 1:] /= np.sqrt(1 + np.hypot(lab[..., 1:2], lab[..., 2:]) / 30)
    return lab


def _colors_by_row(areas: Image, swatches: Sequence[Swatch]) -> Image:
    """Map the M×H areas of the materials in each row to their M×H×3 Lab colors."""
    colors = to_lab(from_hex(swatch.color for swatch in swatches))
    shares = np.array([swatch.share for swatch in swatches]) / sum(swatch.share for swatch in swatches)
    areas = areas / areas.sum()
    seams = areas.sum(axis=1).cumsum()
    places = areas.cumsum().reshape(areas.shape) - areas / 2

    def cuts(order: Sequence[int]) -> tuple[Image, Image]:
        """Return where each color ends, and how far that is from a seam."""
        sizes = shares[list(order)]
        ends = sizes.cumsum()[:-1]
        nearest = seams[np.abs(ends[:, None] - seams).argmin(axis=1)]
        gaps = np.abs(nearest - ends)
        snaps = gaps < np.minimum(_SLACK, 0.4 * np.minimum(sizes[:-1], sizes[1:]))
        return np.where(snaps, nearest, ends), np.where(snaps, gaps, 2 * _SLACK)

    def misfit(order: Sequence[int]) -> float:
        return float(cuts(order)[1].sum() + np.diff(-colors[list(order), 0]).clip(0).sum() / 1000)

    by_lightness = tuple(colors[:, 0].argsort())
    order = min(permutations(by_lightness), key=misfit) if len(shares) <= _MOST_TO_PERMUTE else by_lightness
    rows = np.tile(colors[order[0]], (*areas.shape, 1))
    for end, index in zip(cuts(order)[0], order[1:], strict=True):
        if np.isclose(end, seams).any():
            beyond = (seams > end + 1e-5)[:, None]
        else:
            beyond = 0.5 + 0.5 * np.tanh((places - end) / min(_FADE, shares.min() / 6))
        rows += beyond[..., None] * (colors[index] - rows)
    return rows
