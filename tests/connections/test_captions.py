import numpy as np

from moodloop.connections.captions import caption
from moodloop.likeness.palettes import to_labs

APART = {"color": 1, "shape": 0.7, "look": 1.2, "texture": 1}


def palettes(*designs):
    return np.array([np.column_stack([to_labs(list(d)), list(d.values())]).ravel() for d in designs])


def test_a_caption_names_the_shared_color_and_what_else_is_alike():
    black = palettes({"#151515": 0.9, "#ffffff": 0.1}, {"#38383c": 0.7, "#cc2222": 0.3})
    assert caption(APART | {"shape": 0.2, "color": 0.3}, black) == "Both are black; alike in outline"


def test_designs_that_share_little_are_not_said_to():
    unlike = palettes({"#cc2222": 1}, {"#2255bb": 1})
    assert caption(APART, unlike) == "Closest in outline"
    assert caption(APART, unlike, to_labs(["#cc2222", "#ee7720"])) == "Red turns to orange"
