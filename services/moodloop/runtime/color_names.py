"""Colors as people write them."""

import re

import numpy as np
from PIL import ImageColor

from moodloop.likeness.palettes import to_hex, to_labs
from moodloop.runtime.errors import Invalid, check_length, quoted

# As products have them. CSS's "blue" and "green" are purer than any dye.
_NAMES = """
    black#17171a white#f4f3f0 gray#8c8d8f grey#8c8d8f charcoal#3a3d42 slate#5d6b7a silver#bfc1c4 ivory#f3eedc
    cream#f0e6cc beige#d9c7a7 sand#d2bb8f tan#b8936a camel#b98a52 khaki#a8996a taupe#8d7d70 brown#6b4428
    chocolate#4a2c1c bronze#9a6b35 copper#b36a3e rust#a64a22 terracotta#bd6242 gold#cfa446 golden#cfa446
    amber#d98a1e mustard#cfa21f yellow#f0cf2e lemon#f2e24b orange#e8741e peach#f4b48e apricot#f0a565
    coral#ee7560 salmon#ee9580 red#c4202c scarlet#d8241c crimson#a8142e ruby#9e1230 cherry#a5122b
    burgundy#6a1528 maroon#66161e wine#69182f pink#ee9bb5 rose#dd8296 blush#efc3c2 fuchsia#d42a86
    magenta#c5258f purple#63308f violet#7442b0 plum#64284f mauve#a87c9c lilac#c3a5d8 lavender#b7a8dc
    indigo#33307f navy#16254d blue#2458b0 cobalt#1742a8 sapphire#163f96 azure#2f86d6 cyan#27b6d4 aqua#62d0d0
    turquoise#2bb8b0 teal#137a7e green#2b8747 emerald#0e7d52 jade#3c9c78 mint#a5dcc0 sage#9aab8a olive#6a6c30
    lime#9ccb32
"""
NAMES = dict(pair.split("#") for pair in _NAMES.split())
COMPOUNDS = {
    "sky blue": "7dbbe8",
    "baby blue": "aacdee",
    "royal blue": "1e44b8",
    "midnight blue": "131b3d",
    "forest green": "1d4d2e",
    "hot pink": "ec3f94",
    "rose gold": "d3a08c",
    "off white": "efece2",
}
_BASIC = ("red", "green", "blue", "yellow", "pink", "gray", "grey", "brown", "black", "white")
# The lightness to move halfway to, and the factor on the chroma.
SHADES = {
    **dict.fromkeys(("dark", "deep"), (8, 0.85)),
    **dict.fromkeys(("light", "soft"), (100, 0.6)),
    **dict.fromkeys(("pale", "pastel"), (115, 0.4)),
    **dict.fromkeys(("bright", "vivid", "neon"), (65, 1.25)),
    **dict.fromkeys(("muted", "dusty"), (55, 0.5)),
}


def named_color(words: list[str]) -> str | None:
    """Return the color that lowercase words such as ["deep", "navy", "blue"] name."""
    shade = SHADES.get(words[0]) if len(words) > 1 else None
    words = words[bool(shade) :]
    # "Emerald green" is emerald, and "blue green" is two colors.
    is_one = len(words) == 1 or (len(words) == 2 and words[1] in _BASIC and words[0] not in _BASIC)
    if not (code := COMPOUNDS.get(" ".join(words)) or (is_one and NAMES.get(words[0]))):
        return None
    if not shade:
        return f"#{code}"
    [(lightness, *tint)] = to_labs([f"#{code}"])
    return to_hex(np.array([min((lightness + shade[0]) / 2, 95), *(shade[1] * np.array(tint))]))


def parse_color(text: str) -> str:
    """Return "#rrggbb"."""
    check_length("A color", text, 100)
    spelled = text.strip().lower()
    if re.fullmatch(r"#?[0-9a-f]{6}|#[0-9a-f]{3}", spelled):
        spelled = "#" + spelled.removeprefix("#")
    elif color := named_color(re.split(r"[\s_-]+", spelled)):
        return color
    elif (spelled := re.sub(r"[\s_-]", "", spelled)) not in ImageColor.colormap:
        raise Invalid("BAD_COLOR", f'{quoted(text)} is not a color. Write "#rrggbb" or a name such as "deep blue".')
    return "#" + bytes(ImageColor.getrgb(spelled)).hex()
