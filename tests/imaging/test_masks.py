import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from moodloop.imaging import aspect_ratio, bounds, decode, find_object, palette
from tests.imaging.scenes import BODY, CAP, as_ingested, flask, found, ground, mug, overlap, photo, saved

GROUNDS = [
    "white",
    "gray",
    "black",
    "pink",
    "sweep",
    "blown-out sweep",
    "diagonal",
    "vignette",
    "spotlight",
    "grainy",
]


@pytest.mark.parametrize("shadow", [False, True])
@pytest.mark.parametrize("on", GROUNDS)
def test_the_object_is_found_without_its_ground_or_shadow(on, shadow):
    mask = found(photo(flask(), on, shadow))
    assert overlap(mask, flask()) > 0.96
    assert aspect_ratio(mask) == pytest.approx(0.5, rel=0.05)


def test_alpha_is_the_mask_even_for_a_white_object():
    cutout = flask(body="white", cap="white")
    mask = find_object(as_ingested(saved(cutout)))
    assert overlap(mask, cutout) == 1
    assert bounds(mask) == (slice(48, 208), slice(88, 168))


def test_alpha_that_hides_nothing_is_not_the_mask():
    scene = photo(flask())
    scene.putalpha(254)
    assert overlap(find_object(as_ingested(saved(scene))), flask()) > 0.96


@pytest.mark.parametrize("cap", [CAP, (240, 240, 240)])
def test_a_near_white_object_is_found_on_white(cap):
    cutout = flask(body=(247, 247, 245), cap=cap)
    assert overlap(found(photo(cutout)), cutout) > 0.95


@pytest.mark.parametrize("shape", ["label", "logo"])
def test_pure_white_parts_belong_to_the_object(shape):
    cutout = flask()
    if shape == "label":
        ImageDraw.Draw(cutout).rectangle((196, 250, 315, 360), fill="white")
    else:
        ImageDraw.Draw(cutout).ellipse((240, 280, 272, 312), fill="white")
    assert overlap(found(photo(cutout)), cutout) > 0.96


@pytest.mark.parametrize("on", ["white", "gray", "black", "sweep"])
def test_a_handle_keeps_its_hole(on):
    mask = found(photo(mug(), on))
    assert not mask[135, 187]
    assert overlap(mask, mug()) > 0.96


@pytest.mark.parametrize("on", ["white", "pink", "sweep"])
def test_an_object_may_run_out_of_the_picture(on):
    cutout = flask()
    ImageDraw.Draw(cutout).rectangle((176, 300, 335, 511), fill=BODY)
    assert overlap(found(photo(cutout, on)), cutout) > 0.96


def test_a_tight_crop_leaves_ground_only_in_the_corners():
    mask = found(photo(flask()).crop((176, 96, 336, 416)))
    assert mask.mean() == pytest.approx(0.87, abs=0.02)


@pytest.mark.parametrize("size", [(512, 700), (700, 512)])
def test_bars_around_a_photo_are_not_its_ground(size):
    mask = found(ImageOps.pad(photo(flask(), "sweep"), size, color="white"))
    assert aspect_ratio(mask) == pytest.approx(0.5, rel=0.05)


def test_dust_does_not_stretch_the_object():
    scene = photo(flask())
    scene.paste("black", (20, 30, 24, 34))
    assert aspect_ratio(found(scene)) == pytest.approx(0.5, rel=0.05)


def test_a_gray_object_out_of_focus_is_not_taken_for_a_shadow():
    cutout = flask(body=(150, 150, 150), cap=(150, 150, 150))
    assert overlap(found(photo(cutout).filter(ImageFilter.GaussianBlur(10))), cutout) > 0.85


def test_a_picture_with_no_ground_is_all_object():
    patches = Image.fromarray(np.random.default_rng(0).integers(0, 256, (12, 12, 3), np.uint8))
    painting = patches.resize((512, 512), Image.Resampling.BICUBIC)
    quilt = patches.resize((512, 512), Image.Resampling.NEAREST)
    for scene in (painting, quilt, ground("white"), ground("sweep"), ground("grainy")):
        assert found(scene).all()


def test_a_fully_transparent_picture_is_all_object():
    assert find_object(decode(saved(Image.new("RGBA", (20, 20))))).all()


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.integers(1, 48), st.integers(1, 48), st.sampled_from(["RGB", "RGBA"]), st.integers(0, 999))
def test_any_picture_has_an_object_and_a_palette(width, height, mode, seed):
    random = np.random.default_rng(seed)
    pixels = np.full((height, width, len(mode)), random.choice([0, 128, 255]), np.uint8)
    for top, left, rows, columns in random.integers(0, 30, (3, 4)):
        pixels[top : top + rows, left : left + columns] = random.integers(0, 256, len(mode))
    picture = decode(saved(Image.fromarray(pixels)))
    mask = find_object(picture)
    assert (mask.shape, mask.dtype, mask.any()) == ((height, width), np.bool_, True)
    assert sum(swatch.share for swatch in palette(picture, mask)) == pytest.approx(1)
