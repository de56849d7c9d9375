"""Picks the color and proportion words out of English prose, and tells what it wants from what it avoids."""

import re
from collections.abc import Iterator, Sequence

from moodloop.runtime.color_names import named_color, parse_color
from moodloop.runtime.database import Record

_TALL = ("tall", "taller", "slim", "slimmer", "slender", "narrow", "thin", "elongated", "high top")
_WIDE = ("wide", "wider", "squat", "fat", "broad", "stout", "chunky", "short", "low top", "low profile")
_PROPORTIONS = dict.fromkeys(_TALL, "tall") | dict.fromkeys(_WIDE, "wide")
_AGAINST = {
    "no",
    "not",
    "never",
    "nothing",
    "neither",
    "nor",
    "without",
    "avoid",
    "avoiding",
    "except",
    "than",
    "instead",
}
_AGAINST |= {"dislike", "dislikes", "hate", "hates", "exclude"}
_TURNS = {"just", "only", "prefer", "keep", "with", "make", "use", "want", "wants", ":"}
_TOKEN = re.compile(r"#[0-9a-f]{6}\b|[^\W\d_]+(?:['’][^\W\d_]+)?|\d+(?:s\b)?|[.,;:!?()]|\n\s*\n|\n", re.IGNORECASE)
_FILLERS = {"a", "an", "the", "and", "or", "in", "of", "very", "something", "anything", "rather", "please", *_TURNS}
_LONGEST_PHRASE = 3
_LONGEST_LIST = 12


class Word(Record, frozen=True):
    text: str
    meaning: str
    """A color as "#rrggbb", or "tall" or "wide"."""
    avoided: bool = False


def read_words(text: str) -> list[Word]:
    words: dict[tuple[str, bool], Word] = {}
    for word in _phrases(text):
        if word.meaning:
            words.setdefault((" ".join(_TOKEN.findall(word.text.lower())), word.avoided), word)
    return list(words.values())


def colors_of(words: Sequence[Word], *, avoided: bool = False) -> list[str]:
    return list(dict.fromkeys(w.meaning for w in words if w.avoided == avoided and w.meaning.startswith("#")))


def proportion_of(words: Sequence[Word]) -> str:
    """Return "tall" or "wide", or else "not tall", "not wide", or nothing if the words disagree."""
    shapes = [word for word in words if not word.meaning.startswith("#")]
    said = {word.meaning for word in shapes if not word.avoided} or {f"not {word.meaning}" for word in shapes}
    return said.pop() if len(said) == 1 else ""


def other_words(text: str) -> list[str]:
    """Return those that only a text model could understand."""
    return list(dict.fromkeys(w.text for w in _phrases(text) if not w.meaning and w.text.lower() not in _FILLERS))


def read_passages(text: str) -> tuple[str, str]:
    """Return what the text speaks for and what it speaks against, since a text model overlooks a "no"."""
    said = [word for word in _phrases(text) if word.text[0].isalnum()]
    wanted, avoided = (" ".join(word.text for word in said if word.avoided == side) for side in (False, True))
    return wanted, avoided


def _phrases(text: str) -> Iterator[Word]:
    """Yield all but the punctuation and the words that turn the sense. Most have no meaning here."""
    tokens = list(_TOKEN.finditer(text))
    spelled = [token[0].lower().replace("’", "'") for token in tokens]
    place, avoided, in_list, has_named = 0, False, False, False
    while place < len(tokens):
        token = spelled[place]
        length, meaning = _phrase_at(spelled, place)
        phrase = text[tokens[place].start() : tokens[place + length - 1].end()]
        if meaning:
            yield Word(phrase, meaning, avoided)
            has_named = True
        elif token in _AGAINST or token.endswith("n't") or (spelled[max(place - 1, 0)], token) == ("anything", "but"):
            avoided, in_list, has_named = True, in_list and avoided, False
        elif token == "but" or (token in _TURNS and has_named):
            avoided = False
        elif token == ":":
            in_list = True
        elif token in (",", "\n"):
            in_list = avoided = avoided and (in_list or _begins_list(spelled, place))
        elif not token[0].isalnum():
            avoided = False
        else:
            yield Word(phrase, "", avoided)
        place += length


def _phrase_at(spelled: list[str], place: int) -> tuple[int, str | None]:
    if spelled[place].startswith("#"):
        return 1, parse_color(spelled[place])
    for length in range(min(_LONGEST_PHRASE, len(spelled) - place), 0, -1):
        phrase = spelled[place : place + length]
        if meaning := _PROPORTIONS.get(" ".join(phrase)) or named_color(phrase):
            return length, meaning
    return 1, None


def _begins_list(spelled: list[str], place: int) -> bool:
    """Tell the commas of "no pink, purple or red" from the one in "no pink, deep blue"."""
    ahead = [*spelled[place : place + 4 * _LONGEST_LIST], ".", "."]
    place = colors = 0
    while ahead[place] == ",":
        length, meaning = _phrase_at(ahead, place + 1)
        if not meaning or not meaning.startswith("#"):
            return ahead[place + 1] in ("or", "nor")
        place, colors = place + 1 + length, colors + 1
    return colors > 1 or ahead[place] in ("or", "nor")
