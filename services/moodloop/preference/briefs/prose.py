"""Picks the color and proportion words out of English prose."""

import re

from moodloop.preference.color_names import named_color, parse_color
from moodloop.runtime.database import Record

_TALL = ("tall", "taller", "slim", "slimmer", "slender", "narrow", "thin", "elongated", "high top")
_WIDE = ("wide", "wider", "squat", "fat", "broad", "stout", "chunky", "short", "low top", "low profile")
_PROPORTIONS = dict.fromkeys(_TALL, "tall") | dict.fromkeys(_WIDE, "wide")
_AGAINST = {"no", "not", "never", "nothing", "without", "avoid", "avoiding", "except", "don't", "than", "instead"}
_TURNS = {"but", "just", "only", "prefer", "keep", "with"}
_TOKEN = re.compile(r"#[0-9a-f]{6}\b|[^\W\d_]+(?:['’][^\W\d_]+)?|[.,;:!?()\n]", re.IGNORECASE)
_LONGEST_PHRASE = 3
_LONGEST_LIST = 12


class Word(Record, frozen=True):
    text: str
    meaning: str
    """A color as "#rrggbb", or "tall" or "wide"."""
    avoided: bool = False


def read_words(text: str) -> list[Word]:
    tokens = list(_TOKEN.finditer(text))
    spelled = [token[0].lower().replace("’", "'") for token in tokens]
    words: dict[tuple[str, bool], Word] = {}
    place, avoided = 0, False
    while place < len(tokens):
        length, meaning = _phrase_at(spelled, place)
        if meaning:
            phrase = text[tokens[place].start() : tokens[place + length - 1].end()]
            words.setdefault((" ".join(spelled[place : place + length]), avoided), Word(phrase, meaning, avoided))
        elif spelled[place] in _AGAINST:
            avoided = True
        elif avoided and (spelled[place] in _TURNS or not (spelled[place][0].isalpha() or _goes_on(spelled, place))):
            avoided = False
        place += length
    return list(words.values())


def _phrase_at(spelled: list[str], place: int) -> tuple[int, str | None]:
    if spelled[place].startswith("#"):
        return 1, parse_color(spelled[place])
    for length in range(min(_LONGEST_PHRASE, len(spelled) - place), 0, -1):
        phrase = spelled[place : place + length]
        if meaning := _PROPORTIONS.get(" ".join(phrase)) or named_color(phrase):
            return length, meaning
    return 1, None


def _goes_on(spelled: list[str], place: int) -> bool:
    """Tell the commas of "no pink, purple or red" from the one in "no pink, deep blue"."""
    ahead = [*spelled[place : place + 4 * _LONGEST_LIST], ".", "."]
    place = 0
    while ahead[place] == ",":
        length, meaning = _phrase_at(ahead, place + 1)
        if not meaning:
            return ahead[place + 1] in ("or", "nor")
        place += 1 + length
    return ahead[place] in ("or", "nor")
