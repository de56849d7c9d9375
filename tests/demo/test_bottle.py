from dataclasses import fields, replace

import pytest

from moodloop.demo import CHOICES, COLORS, RANGES, Bottle


def test_every_parameter_is_a_range_a_choice_or_a_color():
    assert {field.name for field in fields(Bottle)} == {"title", *RANGES, *CHOICES, *COLORS}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"width": 500}, "width is 500. Use a number from 28 to 100"),
        ({"fill": float("nan")}, "fill is nan"),
        ({"material": "cheese"}, "material is 'cheese'. Use one of: glass"),
        ({"cap_color": "gold"}, "cap_color is 'gold'. Write a color as '#rrggbb'"),
    ],
)
def test_a_bad_value_is_named_with_what_would_do(values, message):
    with pytest.raises(ValueError, match=message):
        Bottle(**values)


@pytest.mark.parametrize(
    ("color", "family"),
    [
        ("#e39a32", "amber"),
        ("#14307d", "blue"),
        ("#a3122a", "red"),
        ("#f6b6c3", "pink"),
        ("#0f6b45", "green"),
        ("#6b3410", "brown"),
        ("#15161a", "black"),
        ("#f7f4ee", "white"),
    ],
)
def test_attributes_give_the_color_its_everyday_name(color, family):
    assert Bottle(color=color).attributes()["color"] == family


def test_a_larger_body_holds_more():
    small = Bottle(width=45, height=55)
    assert small.volume_ml < replace(small, width=75, height=90).volume_ml
