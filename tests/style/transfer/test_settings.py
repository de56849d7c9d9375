from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from moodloop.imaging import Swatch
from moodloop.imaging.filters import gray, grow
from moodloop.style.transfer import Look, Style, Subject, draft, family
from tests.style.transfer.drawings import difference, disk, no_network, picture, plain, spots

PALETTE = (Swatch("#205020", 0.7), Swatch("#f0d040", 0.3))


def test_strength_leads_away_from_the_original(vgg, bottle, look):
    subject = Subject(bottle)
    results = [draft(subject, replace(look, strength=strength), vgg) for strength in (0, 0.2, 0.5, 1)]
    assert np.array_equal(results[0], bottle.rgb)
    assert (np.diff([difference(result, bottle.rgb, subject.object) for result in results]) > 5).all()


def test_a_smaller_scale_gives_more_spots(vgg, look):
    subject = Subject(picture(disk((120, 120, 120))[0]))
    small, large = (gray(draft(subject, replace(look, scale=scale), vgg))[32:96, 32:96] > 115 for scale in (0.5, 2))
    assert np.diff(small).sum() > 2 * np.diff(large).sum()


def test_keeping_colors_and_texture_only_keep_the_hue_and_differ(vgg, look):
    subject = Subject(picture(disk((200, 40, 40))[0]))
    inside = ~grow(~subject.object, 2)
    toned, pressed = (draft(subject, replace(look, **{name: True}), vgg) for name in ("keep_colors", "texture_only"))
    for result in (toned, pressed):
        assert (result[inside][:, 0] > result[inside][:, 2]).all()
        assert gray(result)[inside].std() > 8
    assert difference(toned, pressed, inside) > 5


def test_a_palette_replaces_the_styles_colors_in_its_shares(vgg, bottle, look):
    subject = Subject(bottle, keep_shading=False)
    colors = draft(subject, replace(look, palette=PALETTE), vgg)[subject.object]
    assert (colors[:, 0] > 136).mean() == pytest.approx(0.3, abs=0.12)
    assert (colors[:, 1] > colors[:, 2]).mean() > 0.97


@pytest.mark.parametrize("weight", [0.25, 0.75])
def test_a_blend_follows_its_weights(vgg, bottle, look, weight):
    styles = (Style(spots((200, 40, 20), (250, 160, 40)), weight), replace(look.styles[0], weight=1 - weight))
    subject = Subject(bottle)
    colors = draft(subject, Look(styles), vgg)[subject.object]
    assert (colors[:, 0] > colors[:, 2]).mean() == pytest.approx(weight, abs=0.17)


@pytest.mark.parametrize("with_style", [True, False])
def test_a_family_is_clearly_different_editions(vgg, bottle, look, with_style):
    base, subject = look if with_style else Look(palette=PALETTE), Subject(bottle)
    looks = family(base, 6, seed=1)
    assert looks == family(base, 6, seed=1)
    editions = [draft(subject, edition, vgg if with_style else no_network, seed=n) for n, edition in enumerate(looks)]
    assert min(difference(*pair, subject.object) for pair in combinations(editions, 2)) > 10


@pytest.mark.parametrize("color", ["#c4202c", "#17171a", "#f4f3f0"])
def test_one_color_gives_eight_editions_that_differ_and_refuses_too_many(bottle, color):
    base, subject = Look(palette=(Swatch(color, 1),)), Subject(bottle)
    editions = [draft(subject, edition, no_network) for edition in family(base, 8)]
    assert min(difference(*pair, subject.object) for pair in combinations(editions, 2)) > 3
    with pytest.raises(ValueError, match=r"give \d+ editions"):
        family(base, 48)


@pytest.mark.parametrize("settings", [{}, {"texture_only": True}, {"keep_colors": True}])
def test_a_style_of_one_color_under_a_palette_is_a_plain_recoloring(vgg, bottle, settings):
    flat = Look((Style(picture(plain((200, 30, 30)))),), palette=PALETTE, **settings)
    assert np.array_equal(draft(Subject(bottle), flat, vgg), draft(Subject(bottle), Look(palette=PALETTE), no_network))


def test_a_family_uses_every_style_and_keeps_to_the_settings(look):
    styles = (*look.styles, Style(picture(plain((200, 90, 20)))))
    looks = family(Look(styles, strength=0.7, texture_only=True), 60)
    assert len(looks) == 60
    assert all(edition.texture_only and edition.strength == 0.7 for edition in looks)
    assert {style.picture for edition in looks[:4] for style in edition.styles} == {style.picture for style in styles}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"styles": ()}, "no style and no palette"),
        ({"strength": float("nan")}, "strength"),
        ({"scale": 9}, "scale"),
        ({"palette": (Swatch("red", 1),)}, "#rrggbb"),
        ({"palette": (Swatch("#ff0000", 0),)}, "shares"),
    ],
)
def test_a_bad_setting_is_refused_by_name(look, settings, message):
    with pytest.raises(ValueError, match=message):
        replace(look, **settings)
