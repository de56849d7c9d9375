import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from moodloop.preference.taste import restore


def red_and_wide(loop):
    red = loop.aspects["tone"][:, 1] > 22
    return red, ~red & (loop.aspects["proportions"][:, 0] > 1.7)


def test_the_default_follows_a_change_of_mind(start):
    loop = start(4000)
    red, wide = red_and_wide(loop)
    loop.play(red, 5)
    assert loop.fit().since() == 0
    later = loop.play(wide, 5)
    taste = loop.fit()
    assert wide[later[-2] + later[-1]].sum() >= 24
    assert taste.since() == 6
    assert taste.importance()["proportions"] > 0.6
    restored = restore("default", loop.pool, loop.evidence, taste.arrays())
    assert restored.chances(loop.aspects) == pytest.approx(taste.chances(loop.aspects))


def test_one_skipped_round_does_not_lose_the_taste(start):
    loop = start(4000)
    red, _ = red_and_wide(loop)
    loop.play(red, 4)
    loop.play(np.zeros(4000, bool), 1)
    assert roc_auc_score(red, loop.fit().chances(loop.aspects)) > 0.9
    assert red[loop.play(red, 2)[-1]].sum() >= 12


def test_a_round_without_likes_that_promised_none_is_no_change_of_mind(start):
    loop = start(4000)
    red, _ = red_and_wide(loop)
    loop.play(red, 4)
    loop.available &= loop.aspects["tone"][:, 1] < 0
    loop.play(red, 1)
    assert loop.fit().since() == 0


def test_chances_stay_honest_after_the_wanted_designs_run_out(start):
    loop = start(2000)
    red, _ = red_and_wide(loop)
    loop.play(red, 12)
    promised = 0
    for _ in range(10):
        picks = loop.propose()
        promised += sum(pick.chance for pick in picks)
        loop.answer([pick.row for pick in picks], red)
    assert promised == pytest.approx(sum(loop.liked[-180:]), abs=18)
