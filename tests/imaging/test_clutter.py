import numpy as np
import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter, ImageOps

from moodloop.imaging import aspect_ratio, decode, find_object, palette
from tests.imaging.scenes import BODY, CAP, as_ingested, clutter, flask, found, mug, overlap, photo, saved

GROUNDS = ["wood", "grass", "gravel", "gingham", "wall and floor", "wall and desk", "blurred room"]


@pytest.mark.parametrize("on", GROUNDS)
def test_the_object_is_found_on_a_cluttered_ground(on):
    mask = found(photo(flask(), clutter(on), shadow=True))
    assert overlap(mask, flask()) > 0.93
    assert aspect_ratio(mask) == pytest.approx(0.5, rel=0.08)


@pytest.mark.parametrize("on", ["wood", "grass", "gravel", "gingham", "blurred room"])
def test_a_cluttered_ground_alone_is_all_object(on):
    assert found(clutter(on)).all()


def test_the_palette_leaves_out_the_grass():
    picture = as_ingested(saved(photo(flask(), clutter("grass"))))
    colors = [ImageColor.getrgb(swatch.color) for swatch in palette(picture, find_object(picture), k=2)]
    assert np.abs(np.subtract(colors, [BODY, CAP])).max() <= 4


def test_a_gray_object_is_found_on_gravel_that_has_the_same_gray_in_it():
    cutout = flask(body=(190, 190, 190), cap=(190, 190, 190))
    assert overlap(found(photo(cutout, clutter("gravel"))), cutout) > 0.85


def test_a_cast_shadow_on_wood_is_left_out():
    scene = clutter("wood")
    shadow = ImageChops.offset(flask().getchannel("A"), 60, 20).point(lambda level: level * 0.4)
    scene.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(4)))
    assert overlap(found(photo(flask(), scene)), flask()) > 0.93


def test_grass_shows_through_a_handle():
    mask = found(photo(mug(), clutter("grass")))
    assert not mask[135, 187]
    assert overlap(mask, mug()) > 0.9


def test_a_small_thing_beside_the_object_is_left_out():
    scene = photo(flask(), clutter("wood"))
    ImageDraw.Draw(scene).ellipse((400, 380, 450, 430), fill="white")
    assert overlap(found(scene), flask()) > 0.93


def test_bars_around_a_cluttered_photo_are_not_its_ground():
    mask = found(ImageOps.pad(photo(flask(), clutter("grass")), (700, 512), color="white"))
    assert aspect_ratio(mask) == pytest.approx(0.5, rel=0.08)


@pytest.mark.parametrize("seed", range(6))
def test_one_form_among_many_in_a_painting_is_not_an_object(seed):
    random = np.random.default_rng(seed)
    painting = Image.new("RGB", (512, 512), "tan")
    for x, y, width, height in random.integers([-80, -80, 60, 60], [480, 480, 220, 220], (70, 4)):
        ImageDraw.Draw(painting).ellipse((x, y, x + width, y + height), fill=tuple(random.integers(30, 230, 3)))
    assert found(painting).all()


@pytest.mark.parametrize("on", ["pink", "sweep", "grainy"])
def test_the_label_of_a_product_that_runs_out_of_the_picture_is_not_the_object(on):
    cutout = flask()
    ImageDraw.Draw(cutout).rectangle((176, 300, 335, 511), fill=BODY)
    ImageDraw.Draw(cutout).rectangle((196, 230, 315, 380), fill="yellow")
    assert overlap(found(photo(cutout, on)), cutout) > 0.95


def test_the_same_picture_always_gives_the_same_mask():
    scene = photo(flask(), clutter("gravel"))
    first = found(scene)
    found(photo(mug(), clutter("wood")))
    assert np.array_equal(found(scene), first)


@pytest.mark.parametrize("size", [(71, 71), (72, 72), (256, 72), (72, 256), (255, 101)])
@pytest.mark.parametrize("on", ["grass", "wall and desk"])
def test_a_cluttered_picture_of_any_shape_has_an_object(on, size):
    mask = find_object(decode(saved(photo(flask(), clutter(on)).resize(size))))
    assert (mask.shape, mask.dtype) == (size[::-1], np.bool_)
    assert mask[size[1] // 2, size[0] // 2]
