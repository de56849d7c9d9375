import numpy as np
import pytest

from moodloop.likeness.distances import distance
from moodloop.likeness.duplicates import near_duplicates
from moodloop.likeness.pool import Pool
from moodloop.preference.taste import METHODS, MODELS, fit, is_settled, restore


@pytest.mark.parametrize("model", MODELS)
def test_an_extended_pool_gives_the_same_taste_and_offers_its_new_rows(start, model):
    loop = start(model=model)
    loop.answer(range(60), loop.kinds < 3)
    base = Pool(loop.of(slice(600)))
    taste = fit(model, base, loop.evidence, loop.rng)
    loop.pool = base.extended(loop.of(slice(600, 900))).extended(loop.of(slice(900, None)))
    restored = restore(model, loop.pool, loop.evidence, taste.arrays())
    assert restored.pool_chances(np.arange(1200)) == pytest.approx(taste.chances(loop.aspects), abs=1e-4)
    assert (loop.pool.aspects["tone"] == loop.aspects["tone"]).all()
    assert max(pick.row for pick in loop.propose()) >= 900
    assert len(base) == 600


@pytest.mark.parametrize("aspect", ["look", "tone", "proportions"])
def test_the_median_pair_is_one_apart_in_any_aspect(start, aspect):
    loop = start()
    stored = loop.aspects[aspect].astype(np.float16)
    distances = distance(loop.pool, aspect, stored[:500], loop.of(slice(500, None)))
    assert distances.shape == (500, 700)
    assert np.median(distances) == pytest.approx(1, abs=0.07)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("originals", "expected"), [(1, 1), (10, 10), (30, 18)])
def test_near_duplicates_never_share_a_round(start, method, originals, expected):
    loop = start(300, method=method)
    copies = loop.of(np.arange(300) % originals)
    loop.aspects = {name: rows + loop.rng.normal(0, 0.002, rows.shape).astype("f") for name, rows in copies.items()}
    loop.pool = Pool(loop.aspects)
    for rows in loop.play(np.arange(300) % originals < 5, 3):
        assert len(rows) == len({row % originals for row in rows}) == expected


def test_another_colorway_is_not_a_duplicate(start):
    loop = start()
    designs = loop.of([0, 0, 1])
    designs["tone"][1] += (0, 8, 0)
    assert near_duplicates(loop.pool, loop.of([0]), designs).tolist() == [[True, False, False]]


def test_a_session_settles_once_the_taste_is_learned_and_not_before(start):
    loop = start()
    settled = []
    for _ in range(10):
        loop.play(loop.kinds < 2, 1)
        settled.append(is_settled(loop.fit(), loop.pool, loop.evidence, loop.available))
    assert not any(settled[:3])
    assert any(settled)


def test_a_session_without_likes_settles_only_when_nothing_is_left(start):
    loop = start()
    loop.play(np.zeros(1200, bool), 6)
    assert not is_settled(loop.fit(), loop.pool, loop.evidence, loop.available)
    assert is_settled(loop.fit(), loop.pool, loop.evidence, np.zeros(1200, bool))
