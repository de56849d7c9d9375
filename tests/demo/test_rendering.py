from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from moodloop.demo import CHOICES, COLORS, RANGES, Bottle, render, sample_bottle

GROUND = (0xF6, 0xF5, 0xF2)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def extreme_bottle(seed):
    rng = Random(seed)
    return Bottle(
        **{name: rng.choice(values) for name, values in (RANGES | CHOICES).items()},
        **{name: rng.choice(["#000000", "#ffffff", "#ff0000", "#2040a0"]) for name in COLORS},
    )


def outline(picture):
    """Return the picture's marked regions with their holes filled, largest first."""
    marked = (np.abs(picture.astype(int) - GROUND).max(axis=2) > 14).astype(np.uint8)
    contours, _ = cv2.findContours(marked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return sorted(contours, key=cv2.contourArea, reverse=True)


def assert_one_object_on_a_plain_ground(picture):
    for edge in (picture[:2], picture[-2:], picture[:, :2], picture[:, -2:]):
        assert (edge == GROUND).all()
    bottle, *specks = outline(picture)
    _, _, width, height = cv2.boundingRect(bottle)
    assert max(width, height) > 0.6 * len(picture)
    assert sum(map(cv2.contourArea, specks)) < 0.01 * cv2.contourArea(bottle)


@pytest.mark.parametrize("size", [96, 333, 512, 2048])
def test_every_size_shows_the_same_picture(size):
    picture = render(Bottle(), size)
    assert (picture.shape, picture.dtype) == ((size, size, 3), np.uint8)
    shrunk = cv2.resize(picture, (96, 96), interpolation=cv2.INTER_AREA)
    assert cv2.absdiff(shrunk, render(Bottle(), 96)).mean() < 1


@pytest.mark.parametrize("size", [0, 95, 2049])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(ValueError, match="Use 96 to 2048 pixels"):
        render(Bottle(), size)


def test_a_bottle_always_gives_the_same_pixels():
    first = render(sample_bottle(3), 128)
    render(sample_bottle(4), 128)
    assert np.array_equal(render(sample_bottle(3), 128), first)


def test_sampled_bottles_stand_whole_on_a_plain_ground():
    for seed in range(54):
        assert_one_object_on_a_plain_ground(render(sample_bottle(seed), 256))


def test_the_corners_of_the_space_render_too():
    for seed in range(100):
        assert_one_object_on_a_plain_ground(render(extreme_bottle(seed), 256))


@pytest.mark.parametrize("material", CHOICES["material"])
def test_a_colorless_bottle_has_a_closed_outline(material):
    black = Bottle(material=material, color="#000000", cap_color="#000000")
    white = replace(black, color="#ffffff", cap_color="#ffffff")
    areas = [cv2.contourArea(outline(render(bottle))[0]) for bottle in (white, black)]
    assert areas[0] == pytest.approx(areas[1], rel=0.05)


@pytest.mark.parametrize("material", CHOICES["material"])
@pytest.mark.parametrize(("color", "channel"), [("#b01828", 0), ("#14803c", 1), ("#1838a8", 2)])
def test_the_body_shows_its_color(material, color, channel):
    body = render(Bottle(material=material, color=color, label="none"), 96)[48:72, 36:60].mean(axis=(0, 1))
    assert body[channel] > 1.3 * np.delete(body, channel).max()


@pytest.mark.parametrize("name", [*RANGES, *CHOICES, *COLORS])
def test_every_parameter_changes_the_picture(name):
    first, *_, last = (RANGES | CHOICES).get(name, ("#202020", "#e0c080"))
    pictures = [render(replace(Bottle(), **{name: value}), 128) for value in (first, last)]
    assert (cv2.absdiff(*pictures).max(axis=2) > 20).sum() > 10


@pytest.mark.parametrize("title", ["", "Un", "Été à Kyōto 夏", "A very long name " * 8])
def test_any_title_stays_on_the_label(title):
    changed = cv2.absdiff(render(Bottle(title=title), 128), render(Bottle(), 128)).max(axis=2) > 0
    paper = cv2.absdiff(render(Bottle(label="none"), 128), render(Bottle(), 128)).max(axis=2) > 0
    assert changed.any()
    assert not (changed & ~paper).any()
