import numpy as np
import pytest

from moodloop.connections.captions import caption
from moodloop.likeness.palettes import to_labs
from moodloop.likeness.pool import Pool

APART = {"color": 1, "shape": 0.7, "look": 1.2, "texture": 1}
BLACK, WHITE, RED, BLUE = "#151515", "#ffffff", "#cc2222", "#2255bb"


def designs(*palettes, ratios=0.7):
    rows = np.zeros((len(palettes), 2, 4), np.float32)
    for row, palette in zip(rows, palettes, strict=True):
        row[: len(palette)] = np.column_stack([to_labs(list(palette)), list(palette.values())])
    return {"palette": rows.reshape(-1, 8), "proportions": np.log(np.broadcast_to(ratios, len(rows)))[:, None]}


def catalog(color=BLACK):
    """Nearly all of it has one color."""
    rng = np.random.default_rng(0)
    found = designs(*[{color: 1}] * 95, *[{BLUE: 1}] * 5, ratios=np.linspace(0.3, 1.2, 100))
    return Pool(found | {name: rng.normal(size=(100, 2)) for name in APART})


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [
        ({BLACK: 0.9, WHITE: 0.1}, {"#303032": 0.8, RED: 0.2}, "Both are black"),
        ({"#b4cde6": 1}, {"#a9bcd4": 1}, "Both are blue"),
        ({BLACK: 0.7, RED: 0.3}, {WHITE: 0.7, RED: 0.3}, "Both have some red"),
        ({"#ee9bb5": 0.6, WHITE: 0.4}, {BLACK: 0.6, WHITE: 0.4}, "Closest in outline"),
        ({"#ee9bb5": 0.4, WHITE: 0.6}, {WHITE: 1}, "Closest in outline"),
    ],
)
def test_a_color_is_named_only_if_a_person_would_see_it_in_both(first, second, said):
    assert caption(catalog(), APART, designs(first, second)) == said


def test_what_is_rare_in_the_catalog_is_named_and_what_is_everywhere_is_not():
    red, alike = designs({RED: 1}, {RED: 1}), APART | {"shape": 0.2}
    assert caption(catalog(BLACK), alike, red) == "Both are red; alike in outline"
    assert caption(catalog(RED), alike, red) == "Alike in outline"
    assert caption(catalog(RED), APART, designs({RED: 1}, {RED: 1}, ratios=0.35)) == "Both are slender"


def test_a_caption_leads_with_what_the_one_before_has_not_said():
    blue, alike = designs({BLUE: 1}, {BLUE: 1}), APART | {"shape": 0.1}
    assert caption(catalog(), alike, blue).startswith("Both are blue")
    assert caption(catalog(), alike, blue, before="Both are blue").startswith("Alike in outline")
    assert caption(catalog(), APART, blue, before="Both are blue") == "Blue again"


def test_a_color_path_names_its_step():
    assert caption(catalog(), APART, designs({RED: 1}, {"#ee7720": 1}), by_color=True) == "Red turns to orange"
