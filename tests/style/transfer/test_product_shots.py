from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.style_measures import outline_iou
from moodloop.demo import Bottle, render, sample_bottle
from moodloop.imaging import Swatch, find_object
from moodloop.imaging.filters import gray, grow
from moodloop.style.transfer import Look, Part, Style, Subject, draft
from tests.style.transfer.drawings import disk, no_network, picture, plain, spots

BLUE = Look(palette=(Swatch("#1040c0", 1),))


def test_only_the_object_changes(vgg, bottle, look):
    changed = (draft(Subject(bottle), look, vgg) != bottle.rgb).any(axis=2)
    found = find_object(bottle)
    assert changed[found].mean() > 0.99
    assert not changed[~grow(found, 1)].any()


def test_a_callers_masks_are_obeyed_exactly(vgg, bottle, look):
    mask, protected = find_object(bottle), np.zeros((16, 16), bool)
    mask[:40] = False
    protected[9:11, 7:9] = True
    changed = (draft(Subject(bottle, mask, protected), look, vgg) != bottle.rgb).any(axis=2)
    assert changed[44:66][mask[44:66]].mean() > 0.98
    assert not changed[~mask].any()
    assert not changed[72:88, 56:72].any()


@pytest.mark.parametrize("side", [128, 1100])
def test_no_rim_of_the_old_color_is_left(side):
    rgb, coverage = disk((220, 20, 20), side)
    result = draft(Subject(picture(rgb)), BLUE, no_network).astype(int)
    assert (result[..., 0] - result[..., 2]).max() < 20
    assert (result[coverage == 0] == 255).all()


def test_transparency_survives_without_a_white_fringe(vgg, look):
    rgb, coverage = disk((220, 20, 20))
    alpha = (255 * coverage).round().astype(np.uint8)
    result = draft(Subject(picture(rgb, alpha)), look, vgg)
    assert np.array_equal(result[..., 3], alpha)
    assert result[alpha > 30][:, 0].max() < 150


def test_shading_and_highlights_survive_unless_turned_off(vgg, bottle):
    look = Look((Style(picture(plain((40, 110, 90)))),))
    inside = ~grow(~find_object(bottle), 2)
    shaded, flat = (gray(draft(Subject(bottle, keep_shading=keep), look, vgg))[inside] for keep in (True, False))
    assert np.corrcoef(shaded, gray(bottle.rgb)[inside])[0, 1] > 0.75
    assert shaded.std() > 2 * flat.std()


@pytest.mark.parametrize("keep_shading", [True, False])
def test_a_white_style_on_a_white_ground_keeps_the_outline(vgg, keep_shading):
    content = picture(disk((30, 30, 30))[0])
    look = Look((Style(spots((255, 255, 255), (246, 246, 240))),))
    assert outline_iou(content, draft(Subject(content, keep_shading=keep_shading), look, vgg)) >= 0.98


def test_lettering_stays_readable_on_a_surface_of_its_own_lightness(vgg):
    rgb = disk((235, 200, 120), 256)[0]
    ink = cv2.putText(np.zeros((256, 256), np.uint8), "AMBRE", (80, 136), cv2.FONT_HERSHEY_SIMPLEX, 0.8, 255, 2) > 127
    rgb[ink] = 30
    look = Look((Style(spots((20, 25, 50), (70, 30, 30))),))
    levels = gray(draft(Subject(picture(rgb)), look, vgg))
    assert np.percentile(levels[ink], 10) - np.percentile(levels[grow(ink, 4) & ~grow(ink, 1)], 90) > 100


def test_a_paper_label_is_left_as_it_is():
    content = picture(render(Bottle(material="matte", color="#a01828", label="paper", label_color="#f4efe4"), 256))
    paper = ~grow(~(find_object(content) & (content.rgb.min(axis=2) > 200)), 2)
    paper[:110] = False
    kept, lost = (draft(Subject(content, protect_lettering=keep), BLUE, no_network) for keep in (True, False))
    assert (kept == content.rgb)[paper].mean() > 0.9
    assert (lost == content.rgb)[paper].mean() < 0.1


@pytest.mark.parametrize("seed", [20, 45, 68, 84])
def test_the_plain_front_of_a_bottle_is_no_label(seed):
    content = picture(render(sample_bottle(seed), 256))
    unchanged = (draft(Subject(content), BLUE, no_network) == content.rgb).all(axis=2)
    assert unchanged[find_object(content)].mean() < 0.05


def white_box():
    rgb = np.full((256, 256, 3), 255, np.uint8)
    cv2.rectangle(rgb, (40, 30), (216, 226), (90, 90, 90), 3)
    cv2.putText(rgb, "SAVON", (84, 136), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0), 2)
    mask = np.zeros((256, 256), bool)
    mask[28:229, 38:219] = True
    return rgb, mask


@pytest.mark.parametrize(("hole_end", "is_painted"), [(116, True), (144, False)], ids=["beside", "around"])
def test_a_hole_beside_lettering_is_painted_but_one_cut_around_it_is_not(hole_end, is_painted):
    rgb, mask = white_box()
    mask[100:hole_end, 76:180] = False
    result = draft(Subject(picture(rgb), mask[::2, ::2]), BLUE, no_network)
    assert (result != rgb).any(axis=2)[104:112, 84:172].mean() == is_painted


def test_the_pale_shadow_under_an_arch_stays_gray():
    floor = np.full((256, 256, 3), 255, np.uint8)
    rgb = cv2.GaussianBlur(cv2.ellipse(floor, (128, 176), (120, 4), 0, 0, 360, (190, 190, 190), -1), (0, 0), 1.5)
    shoe = np.zeros((256, 256), bool)
    shoe[90:164, 20:220] = shoe[164:178, 20:70] = shoe[164:178, 130:190] = True
    rgb[shoe] = 30
    changed = (draft(Subject(picture(rgb)), BLUE, no_network) != rgb).any(axis=2)
    assert not changed[~grow(shoe, 2)].any()
    assert changed[~grow(~shoe, 1)].all()


def test_parts_get_their_own_looks(vgg, bottle, look):
    top = np.zeros((32, 32), bool)
    top[:12] = True
    subject = Subject(bottle, parts=(Part(top, Look(palette=(Swatch("#e0a000", 1),))),))
    result, inside = draft(subject, look, vgg).astype(int), ~grow(~subject.object, 1)
    warmth = result[..., 0] - result[..., 2]
    assert np.median(warmth[:44][inside[:44]]) > 80
    assert np.median(warmth[52:][inside[52:]]) < -50
    assert np.array_equal(draft(subject, replace(look, strength=0), no_network)[52:], bottle.rgb[52:])


def test_the_shadow_under_a_bottle_stays_gray():
    rgb = render(Bottle(material="matte", color="#c01020", label="none"), 400)
    lowest = np.flatnonzero(rgb[:, 200, 0].astype(int) - rgb[:, 200, 1] > 45)[-1]
    result = draft(Subject(picture(rgb)), BLUE, no_network)
    assert np.array_equal(result[lowest + 3 :, 180:220], rgb[lowest + 3 :, 180:220])
    assert result[lowest - 2, 200, 2] > result[lowest - 2, 200, 0]
