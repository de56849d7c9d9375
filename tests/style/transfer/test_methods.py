import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.style_measures import Judge
from moodloop.demo import Bottle, render
from moodloop.imaging import Swatch
from moodloop.style.transfer import Look, Style, Subject, draft, fine, gatys
from tests.style.transfer.drawings import difference, disk, no_network, picture, plain, spots

NOISE = np.random.default_rng(0).integers(60, 255, (48, 64, 3), np.uint8)
ODD_STYLES = {
    "one pixel": picture(plain((200, 120, 40), 1, 1)),
    "a thread": picture(np.resize(NOISE, (1, 900, 3))),
    "gray": spots((90, 90, 90), (200, 200, 200)),
    "cut out": picture(disk((40, 160, 90))[0], (255 * disk(0)[1]).astype(np.uint8)),
    "invisible": picture(plain(255), np.zeros((64, 64), np.uint8)),
}
ODD_CONTENTS = {
    "one pixel": picture(plain(120, 1, 1)),
    "a thread": picture(np.resize(NOISE, (1500, 2, 3))),
    "blank": picture(plain(255)),
    "noise": picture(NOISE),
    "clear glass": picture(render(Bottle(color="#ffffff", cap_material="crystal", label="none"), 96)),
}


def test_a_seed_makes_the_same_picture_again(vgg, bottle, look):
    first, again, other = (draft(Subject(bottle), look, vgg, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert difference(first, other, Subject(bottle).object) > 3


def test_fine_lowers_the_loss_that_draft_leaves(vgg, bottle, look):
    judge, subject = Judge(vgg(), bottle, look.styles[0].picture), Subject(bottle, keep_shading=False)
    drafted, refined = (judge.losses(method(subject, look, vgg)).total for method in (draft, fine))
    assert refined < drafted < judge.original.total / 2


def test_gatys_paints_the_whole_frame(vgg, look):
    content = picture(disk((200, 40, 40), 40)[0])
    result = gatys(Subject(content), look, vgg)
    judge = Judge(vgg(), content, look.styles[0].picture)
    assert judge.losses(result).style < judge.original.style / 2
    assert (result[:3] != 255).any(axis=2).mean() > 0.9


@pytest.mark.parametrize("method", [fine, gatys])
def test_progress_gives_small_previews_and_can_cancel(vgg, look, method):
    heard = []

    def progress(done, preview):
        heard.append((done, preview().shape))
        if len(heard) == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        method(Subject(picture(disk((200, 40, 40), 600)[0])), look, vgg, progress=progress)
    assert 0 <= heard[0][0] < heard[1][0] < 1
    assert heard[1][1] == (512, 512, 3)


def test_a_painter_refines_a_collage_whose_size_sets_the_scale(bottle, look):
    shapes = []

    def darken(collage, mask, _):
        shapes.append(mask.shape)
        return collage // 2

    def painted(painter, scale=1, seed=0):
        return draft(subject, replace(look, scale=scale), no_network, seed=seed, painter=painter)[subject.object]

    subject = Subject(bottle)
    assert painted(darken).mean() < 0.8 * painted(lambda collage, *_: collage).mean()
    assert not np.array_equal(painted(darken, 2), painted(darken, 2, seed=1))
    assert shapes[0][0] == pytest.approx(2 * shapes[1][0], abs=8)
    assert all(side % 8 == 0 for shape in shapes for side in shape)


def test_the_library_loads_without_pytorch():
    code = "import sys, moodloop.style.transfer; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ODD_STYLES)
def test_an_odd_style_gives_a_sensible_picture(vgg, bottle, name):
    subject = Subject(bottle)
    for settings in ({"scale": 0.25}, {"scale": 4, "texture_only": True}, {"palette": (Swatch("#3080c0", 1),)}):
        colors = draft(subject, Look((Style(ODD_STYLES[name]),), **settings), vgg)[subject.object]
        assert 40 < colors.mean() < 235
        assert colors.std(axis=0).min() > 5


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ODD_CONTENTS)
def test_an_odd_content_takes_the_style(vgg, look, name):
    subject = Subject(ODD_CONTENTS[name])
    for edition in (look, replace(look, scale=4), Look(palette=(Swatch("#3080c0", 2), Swatch("#102060", 1)))):
        result = draft(subject, edition, vgg)
        red, _, blue = result[subject.object].mean(axis=0)
        assert result.shape == subject.picture.rgb.shape
        assert blue > red + 30


def test_an_empty_mask_changes_nothing(bottle, look):
    assert np.array_equal(fine(Subject(bottle, np.zeros((8, 8), bool)), look, no_network), bottle.rgb)


def test_a_picture_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="at most 4096"):
        Subject(picture(plain(0, 2, 4097)))
