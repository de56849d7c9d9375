"""Restyles pictures. Arrays in, arrays out.

Importing this loads no PyTorch: only `features`, `losses` and the methods that optimize do.
"""

from moodloop.style.transfer.families import TooFewEditions, family
from moodloop.style.transfer.methods import Progress, draft, fine, gatys
from moodloop.style.transfer.painting import PAINTER_SIDE, LoadVgg, Painter
from moodloop.style.transfer.settings import LARGEST_SIDE, SCALES, STYLE_SIDE, Look, Style
from moodloop.style.transfer.subject import Part, Subject

__all__ = [
    "LARGEST_SIDE",
    "PAINTER_SIDE",
    "SCALES",
    "STYLE_SIDE",
    "LoadVgg",
    "Look",
    "Painter",
    "Part",
    "Progress",
    "Style",
    "Subject",
    "TooFewEditions",
    "draft",
    "family",
    "fine",
    "gatys",
]
