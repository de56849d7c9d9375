from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from moodloop.likeness.pool import Pool
from moodloop.preference.taste import METHODS, MODELS, Evidence, fit, propose
from moodloop.preference.taste.methods import reasons

every_model = pytest.mark.parametrize("model", MODELS)
every_method = pytest.mark.parametrize("method", METHODS)


@every_model
@every_method
@pytest.mark.parametrize("likes_one_in", [None, 1, 4])
def test_rounds_go_on_until_each_design_has_been_shown_once(start, model, method, likes_one_in):
    loop = start(40, model=model, method=method)
    wanted = np.arange(40) % likes_one_in == 0 if likes_one_in else np.zeros(40, bool)
    assert [len(rows) for rows in loop.play(wanted, 4)] == [18, 18, 4, 0]
    assert sorted(loop.shown) == list(range(40))


@every_model
@every_method
@pytest.mark.parametrize("size", [0, 1, 2])
def test_tiny_catalogs_are_shown_whole(start, model, method, size):
    loop = start(size, model=model, method=method)
    loop.play(np.ones(size, bool), 3, count=1)
    assert sorted(loop.shown) == list(range(size))


@every_model
def test_a_catalog_without_any_aspects_gives_an_empty_round(model):
    pool, evidence, rng = Pool({}), Evidence({}, [], []), np.random.default_rng(0)
    assert propose("default", fit(model, pool, evidence, rng), pool, evidence, np.ones(0, bool), 18, rng) == []


@every_method
def test_a_round_of_any_size_holds_that_many_available_designs(start, method):
    loop = start(400, method=method)
    loop.answer(range(18), loop.kinds < 5)
    loop.available[::2] = False
    before = loop.available.copy()
    for count in (1, 2, 3, 7, 100):
        rows = [pick.row for pick in loop.propose(count)]
        assert len(rows) == len(set(rows)) == count
        assert before[rows].all()
    assert (loop.available == before).all()


@every_model
@every_method
def test_the_seed_decides_the_rounds(start, model, method):
    def rounds(seed):
        loop = start(300, model=model, method=method, seed=seed)
        return loop.play(loop.kinds < 5, 2)

    first = rounds(1)
    assert rounds(1) == first
    assert len(set(first[0]) & set(rounds(2)[0])) <= 6


def test_threads_that_share_a_new_pool_get_the_same_round(start):
    loops = [start() for _ in range(4)]
    for loop in loops:
        loop.pool = loops[0].pool
    with ThreadPoolExecutor(4) as threads:
        assert all(picks == start().propose() for picks in threads.map(lambda loop: loop.propose(), loops))


def test_the_first_round_spans_the_kinds_and_reaches_the_extremes(start):
    loop = start()
    rows = [pick.row for pick in loop.propose()]
    proportions = loop.aspects["proportions"][:, 0]
    assert len(set(loop.kinds[rows])) >= 13
    assert proportions[rows].min() < np.quantile(proportions, 0.03)
    assert proportions[rows].max() > np.quantile(proportions, 0.97)


def test_a_mixed_catalog_opens_with_its_kinds_and_then_tries_those_left_out(start):
    loop = start(mixed=True)
    first, _ = loop.play(np.zeros(1200, bool), 2)
    assert len(set(loop.kinds[first])) >= 17
    assert len(set(loop.kinds[loop.shown])) == 20


def test_the_default_finds_more_than_the_papers_method(start):
    def likes(**choices):
        loops = [start(seed=seed, **choices) for seed in range(3)]
        for loop in loops:
            loop.play(loop.aspects["tone"][:, 1] > 22, 4)
        return np.mean([sum(loop.liked) for loop in loops])

    ours = likes()
    assert ours > 33
    assert ours > 1.15 * likes(model="paper", method="everything")


@pytest.mark.parametrize("seed", range(4))
def test_three_likes_are_each_followed_up_and_two_picks_explore(start, seed):
    loop = start(seed=seed)
    rows = [np.flatnonzero(loop.kinds == kind)[0] for kind in range(18)]
    loop.answer(rows, loop.kinds < 3)
    picks = loop.propose()
    kinds = Counter(loop.kinds[pick.row] for pick in picks)
    explorers = [pick for pick in picks if pick.reason == reasons.DIFFERENT]
    assert min(kinds[0], kinds[1], kinds[2]) >= 2
    assert kinds[0] + kinds[1] + kinds[2] >= 12
    assert len(explorers) == 2
    assert all(loop.kinds[pick.row] >= 3 and pick.like is None for pick in explorers)


def test_a_reason_names_a_like_that_is_truly_near_in_that_aspect(start):
    loop = start()
    tone = loop.aspects["tone"]
    loop.answer(range(72), np.linalg.norm(tone - (50, 15, 0), axis=1) < 16)
    picks = [pick for pick in loop.propose() if pick.reason == "color like one that you liked"]
    typical = np.median(np.linalg.norm(tone[:600] - tone[600:], axis=1))
    assert len(picks) >= 12
    for pick in picks:
        assert loop.liked[pick.like]
        assert np.linalg.norm(tone[pick.row] - tone[loop.shown[pick.like]]) < 0.6 * typical


@every_model
def test_exploit_proposes_the_highest_chances(start, model):
    loop = start(model=model, method="exploit")
    loop.answer(range(54), loop.kinds < 3)
    best = np.sort(loop.fit().chances(loop.aspects)[54:])[::-1][:18]
    assert [pick.chance for pick in loop.propose()] == pytest.approx(best, abs=1e-4)


def test_rand_draws_in_proportion_to_the_chances(start):
    loop = start(model="paper", method="rand")
    wanted = loop.kinds < 3
    loop.answer(range(90), wanted)
    chances = loop.fit().chances(loop.aspects)[90:]
    rows = [pick.row for _ in range(40) for pick in loop.propose(10)]
    assert wanted[rows].mean() == pytest.approx(chances[wanted[90:]].sum() / chances.sum(), abs=0.08)


def test_nn_proposes_the_nearest_neighbor_in_each_embedding(start):
    loop = start(model="paper", method="nn")
    loop.answer(range(5), np.arange(1200) == 3)
    nearest = [
        5 + np.linalg.norm(loop.aspects[name][5:] - loop.aspects[name][3], axis=1).argmin() for name in ("look", "hsv")
    ]
    assert [(pick.row, pick.like) for pick in loop.propose(2)] == [(row, 3) for row in nearest]


def test_everything_mixes_the_methods_as_published(start):
    loop = start(model="paper", method="everything")
    loop.answer(range(54), loop.kinds < 3)
    assert Counter(pick.reason for pick in loop.propose()) == {
        reasons.RANDOM: 4,
        reasons.LIKELY: 1,
        reasons.HUNCH: 9,
        "looks like one that you liked": 2,
        "color like one that you liked": 2,
    }


def test_an_unknown_method_is_refused_with_the_choices(start):
    with pytest.raises(ValueError, match="default, rand, exploit"):
        start(method="best").propose()
