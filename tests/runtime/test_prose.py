import pytest

from moodloop.likeness.palettes import to_labs
from moodloop.runtime.color_names import parse_color
from moodloop.runtime.prose import read_passages, read_words


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Something in Deep Navy Blue with a rose-gold cap.", ["Deep Navy Blue", "rose-gold"]),
        ("black and white, #FFAA00, squat", ["black", "white", "#FFAA00", "squat"]),
        ("No pink, purple or red. Emerald green.", ["-pink", "-purple", "-red", "Emerald green"]),
        ("no pink, deep blue", ["-pink", "deep blue"]),
        ("Not too tall but teal; don’t use gold", ["-tall", "teal", "-gold"]),
        ("Colors to avoid:\n- pink\n- red\n\nTeal", ["-pink", "-red", "Teal"]),
        ("Avoid: pink, red\nColors: navy", ["-pink", "-red", "navy"]),
        ("anything but pink. It shouldn't be wide", ["-pink", "-wide"]),
        ("neither pink nor red; no bottles with gold caps", ["-pink", "-red", "-gold"]),
        ("no pink, red, green.", ["-pink", "-red", "-green"]),
        ("No pink and make it deep blue, tall", ["-pink", "deep blue", "tall"]),
        ("no pink\nblue", ["-pink", "blue"]),
        ("green rather than blue", ["green", "-blue"]),
        ("We considered a blueprint, order #123.", []),
    ],
)
def test_color_and_proportion_words_are_found(text, found):
    assert ["-" * word.avoided + word.text for word in read_words(text)] == found


@pytest.mark.parametrize(
    ("text", "color"),
    [("#ABC", "#aabbcc"), (" 2458B0 ", "#2458b0"), ("Blue", "#2458b0"), ("Cornflower Blue", "#6495ed")],
)
def test_a_color_is_read_however_it_is_typed(text, color):
    assert parse_color(text) == color


def test_shades_move_the_lightness():
    deep, plain, pale = to_labs([parse_color(name) for name in ("deep blue", "blue", "pale-blue")])[:, 0]
    assert deep + 10 < plain < pale - 25


@pytest.mark.parametrize(
    ("text", "wanted", "avoided"),
    [
        ("A 1970s leather boot. No laces.", "A 1970s leather boot", "laces"),
        ("Not shiny but rough, in #112233", "rough in", "shiny"),
        ("Avoid: pink, plastic\n\nwooden chair", "wooden chair", "pink plastic"),
        ("?!", "", ""),
    ],
)
def test_what_prose_speaks_against_is_kept_apart_from_what_it_wants(text, wanted, avoided):
    assert read_passages(text) == (wanted, avoided)
