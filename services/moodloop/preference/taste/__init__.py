"""Learn a taste from feedback, and choose the next round. Arrays in, arrays out."""

from moodloop.preference.taste.evidence import Answer, Evidence
from moodloop.preference.taste.methods import METHODS, propose
from moodloop.preference.taste.methods.draft import Pick
from moodloop.preference.taste.models import MODELS, VERSION, fit, restore
from moodloop.preference.taste.models.base import Taste
from moodloop.preference.taste.settling import is_settled

__all__ = [
    "METHODS",
    "MODELS",
    "VERSION",
    "Answer",
    "Evidence",
    "Pick",
    "Taste",
    "fit",
    "is_settled",
    "propose",
    "restore",
]
