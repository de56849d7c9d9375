import cv2
import numpy as np
import pytest

from moodloop.demo import Bottle, label, render, sample_bottle
from moodloop.imaging import Picture, find_object
from moodloop.imaging.filters import grow
from moodloop.imaging.lettering import find_lettering
from moodloop.imaging.matting import distance, snap


def found_ink(rgb, mask):
    ink = np.zeros(mask.shape, bool)
    for line in find_lettering(rgb, mask):
        ink[line.box] |= line.ink > 0.5
    return ink


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize(("surface", "color", "size"), [(200, 40, 0.5), (60, 230, 1.1)])
def test_lettering_is_found_on_a_shaded_surface(surface, color, size, turns):
    rgb = np.full((300, 300, 3), surface + np.linspace(-40, 40, 300)[:, None], np.uint8)
    letters = np.zeros((300, 300), np.uint8)
    cv2.putText(letters, "Eau de Rose", (40, 150), cv2.FONT_HERSHEY_SIMPLEX, size, 255, 1)
    rgb[letters > 127] = color
    rgb, letters = (np.rot90(image, turns).copy() for image in (rgb, letters > 127))
    ink = found_ink(rgb, np.ones((300, 300), bool))
    assert ink[letters].mean() > 0.9
    assert not ink[~grow(letters, 1)].any()


@pytest.mark.parametrize("size", [256, 900])
def test_a_light_typeface_is_found_at_any_size(size):
    rgb = render(Bottle(material="matte", color="#e0b0b0", label="print"), size)
    assert len(find_lettering(rgb, find_object(Picture(rgb, None, size, size, "image/png")))) >= 2


@pytest.mark.parametrize("size", [256, 512])
@pytest.mark.parametrize("seed", [1, 2, 3, 4, 8, 12, 27, 71, 80, 90])
def test_all_the_ink_on_a_bottle_is_found_and_nothing_else(seed, size, monkeypatch):
    rgb = render(sample_bottle(seed), size)
    monkeypatch.setattr(label, "set_line", lambda text, x, y, *_: 0 * (x + y))
    printed = distance(rgb, render(sample_bottle(seed), size))
    picture = Picture(rgb, None, size, size, "image/png")
    ink = found_ink(rgb, snap(picture, find_object(picture)))
    assert ink[printed > 0.6 * printed.max()].mean() > 0.9
    assert not ink[~grow(printed > 5, 2)].any()


@pytest.mark.parametrize("relief", ["fluted", "ribbed", "quilted"])
def test_ribs_and_glints_are_not_lettering(relief):
    rgb = render(Bottle(relief=relief, label="none"), 256)
    assert not found_ink(rgb, find_object(Picture(rgb, None, 256, 256, "image/png"))).any()
