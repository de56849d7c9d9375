import numpy as np
import pytest
from PIL import Image

from moodloop.imaging import Swatch, decode, find_object, palette, to_lab
from tests.imaging.scenes import BODY, CAP, as_ingested, flask, ground, photo, saved

EIGHT = ["#000000", "#ffffff", "#ff0000", "#00a000", "#0000ff", "#ffff00", "#808080", "#ff80c0"]


def of_everything(image, k=None):
    return palette(decode(saved(image)), np.ones(image.size[::-1], bool), k)


def bands(colors, width):
    row = np.array([list(bytes.fromhex(color[1:])) for color in colors], np.uint8).repeat(width, axis=0)
    return Image.fromarray(np.tile(row, (100, 1, 1)))


@pytest.mark.parametrize("k", [None, 2])
@pytest.mark.parametrize("on", ["white", "black", "pink", "vignette"])
def test_the_palette_has_the_objects_colors_and_no_others(on, k):
    picture = as_ingested(saved(photo(flask(), on), "JPEG", quality=85))
    swatches = palette(picture, find_object(picture), k)
    colors = [list(bytes.fromhex(swatch.color[1:])) for swatch in swatches]
    np.testing.assert_allclose(colors, [BODY, CAP], atol=3)
    assert [swatch.share for swatch in swatches] == pytest.approx([0.856, 0.144], abs=0.02)


def test_asking_for_more_colors_than_the_object_has_invents_none():
    picture = as_ingested(saved(photo(flask())))
    assert len(palette(picture, find_object(picture), k=5)) == 2


def test_a_blank_picture_is_white():
    assert of_everything(ground("white"), k=3) == [Swatch("#ffffff", 1.0)]


@pytest.mark.parametrize("k", [1, 3, 8])
def test_k_colors_are_given_and_each_is_really_there(k):
    swatches = of_everything(bands(EIGHT, 20), k)
    assert len({swatch.color for swatch in swatches} & set(EIGHT)) == len(swatches) == k
    shares = [swatch.share for swatch in swatches]
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1)


def test_narrow_stripes_keep_their_shares():
    swatches = of_everything(bands(["#ff0000", "#ff0000", "#ff0000", "#0000ff"] * 16, 2))
    assert [swatch.color for swatch in swatches] == ["#ff0000", "#0000ff"]
    assert swatches[0].share == pytest.approx(0.75, abs=0.04)


def test_shading_is_one_color_unless_more_are_asked_for():
    shaded = bands([f"#{level:02x}{level:02x}{level:02x}" for level in range(100, 180)], 2)
    assert len(of_everything(shaded)) == 1
    assert len(of_everything(shaded, k=4)) == 4


def test_a_small_accent_is_kept():
    assert [swatch.color for swatch in of_everything(bands(["#202020"] * 49 + ["#ff2000"], 4))] == [
        "#202020",
        "#ff2000",
    ]


def test_a_busy_picture_has_six_colors_and_the_same_ones_every_time():
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8))
    assert len(of_everything(noise)) == 6
    assert of_everything(noise) == of_everything(noise)
    assert len(of_everything(noise, k=32)) == 32


def test_no_colors_is_not_a_palette():
    with pytest.raises(ValueError, match="at least one color"):
        of_everything(ground("white"), k=0)


def test_lab_matches_the_published_values():
    lab = to_lab(np.array([[255, 255, 255], [0, 0, 0], [255, 0, 0], [0, 0, 255]], np.uint8))
    assert lab.dtype == np.float32
    np.testing.assert_allclose(lab, [[100, 0, 0], [0, 0, 0], [53.24, 80.09, 67.2], [32.3, 79.19, -107.86]], atol=0.1)


@pytest.mark.parametrize("shape", [(3,), (0, 3), (2, 4, 5, 3)])
def test_lab_keeps_the_shape(shape):
    assert to_lab(np.zeros(shape, np.uint8)).shape == shape
