import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moodloop.preference.briefs.swatch_files import read_swatches
from moodloop.runtime.errors import Invalid


def swatch_file(*colors):
    """Write the colors in a group, as Illustrator does."""
    name = struct.pack(">H", 4) + "Été\0".encode("utf-16-be")
    blocks = [(1, name + model + struct.pack(f">{len(values)}fH", *values, 2)) for model, *values in colors]
    blocks = [(0xC001, name), *blocks, (0xC002, b"")]
    body = b"".join(struct.pack(">HI", kind, len(block)) + block for kind, block in blocks)
    return b"ASEF" + struct.pack(">HHI", 1, 0, len(blocks)) + body


def test_every_color_model_is_read():
    saved = swatch_file(
        (b"RGB ", 1, 0.4, 0),
        (b"Gray", 0.2),
        (b"CMYK", 0, 1, 1, 0),
        (b"CMYK", 0, 0, 0, 1),
        (b"LAB ", 0.5324, 80.09, 67.2),
    )
    assert read_swatches(saved) == ["#ff6600", "#333333", "#ed1c24", "#231f20", "#ff0000"]


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 60))
def test_a_file_that_is_cut_short_is_refused(length):
    with pytest.raises(Invalid):
        read_swatches(swatch_file((b"RGB ", 1, 0, 0))[:length])
