"""The phrases that tell a designer why a design is there."""

OPENING = "to show the range of the catalog"
DIFFERENT = "something different"
RANDOM = "picked at random"
LIKELY = "likely to suit you"
HUNCH = "a guess from part of your feedback"

_WORDS = {"hsv": "color", "tone": "color", "proportions": "proportions"}


def resembles(aspect: str) -> str:
    return f"{_WORDS.get(aspect, aspect)} like one that you liked"
