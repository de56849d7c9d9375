from collections import Counter

import pytest

from moodloop.demo import CHOICES, sample_bottle


@pytest.fixture(scope="module")
def bottles():
    return [sample_bottle(seed) for seed in range(1000)]


def test_a_seed_always_gives_the_same_bottle(bottles):
    assert sample_bottle(7) == bottles[7]


def test_a_thousand_seeds_give_a_thousand_bottles(bottles):
    assert len(set(bottles)) == 1000


def test_a_thousand_seeds_give_a_thousand_titles(bottles):
    assert len({bottle.title for bottle in bottles}) == 1000


@pytest.mark.parametrize("name", CHOICES)
def test_every_choice_is_common_enough_to_be_found(bottles, name):
    counts = Counter(getattr(bottle, name) for bottle in bottles)
    assert min(counts[choice] for choice in CHOICES[name]) >= 15


def test_each_main_color_fills_a_few_rounds_and_none_dominates(bottles):
    counts = Counter(bottle.attributes()["color"] for bottle in bottles)
    for family in ("red", "amber", "green", "blue", "purple", "pink", "black", "white"):
        assert 36 <= counts[family] <= 200, family
