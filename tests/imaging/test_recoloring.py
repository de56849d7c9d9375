import numpy as np
import pytest

from moodloop.demo import Bottle, render
from moodloop.imaging import Picture, Swatch, find_object, to_lab
from moodloop.imaging.color import from_hex
from moodloop.imaging.filters import gray
from moodloop.imaging.recoloring import recolor

PALETTE = [Swatch("#0b3d91", 0.5), Swatch("#f2c14e", 0.3), Swatch("#b02030", 0.2)]


def bottle(color):
    rgb = render(Bottle(material="matte", color=color, cap_material="matte", cap_color=color, label="none"), 128)
    return rgb, find_object(Picture(rgb, None, 128, 128, "image/png"))


@pytest.mark.parametrize("color", ["#101010", "#e8e8e8", "#30a060"])
def test_an_object_takes_the_palettes_colors_and_shares(color):
    rgb, mask = bottle(color)
    result = recolor(rgb, mask, PALETTE)
    lab, wanted = to_lab(result[mask]), to_lab(from_hex(swatch.color for swatch in PALETTE))
    nearest = np.linalg.norm(lab[:, None] - wanted, axis=2).argmin(axis=1)
    for index, swatch in enumerate(PALETTE):
        assert (nearest == index).mean() == pytest.approx(swatch.share, abs=0.1)
        assert np.linalg.norm(np.median(lab[nearest == index], axis=0) - wanted[index]) < 9
    assert np.array_equal(result[~mask], rgb[~mask])


@pytest.mark.parametrize("color", ["#101010", "#e8e8e8"])
def test_black_and_white_objects_keep_their_shading(color):
    rgb, mask = bottle(color)
    levels = gray(recolor(rgb, mask, [Swatch("#3070b0", 1)]))[mask]
    assert np.corrcoef(levels, gray(rgb)[mask])[0, 1] > 0.75
    assert levels.std() > 6


def test_colors_change_where_materials_do():
    rgb = np.full((60, 100, 3), 20, np.uint8)
    rgb[:, 66:] = 230
    result = recolor(rgb, np.ones((60, 100), bool), [Swatch("#f2c14e", 0.7), Swatch("#0b3d91", 0.3)]).astype(int)
    assert np.abs(result[:, :63] - [0xF2, 0xC1, 0x4E]).max() < 10
    assert np.abs(result[:, 69:] - [0x0B, 0x3D, 0x91]).max() < 10
