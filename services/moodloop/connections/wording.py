"""A search's colors and words, which are read as a brief's are."""

from dataclasses import dataclass

from moodloop.connections.routes.matching import Ranking
from moodloop.likeness.palettes import to_labs
from moodloop.likeness.pool import Floats
from moodloop.runtime.callers import Caller
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.color_names import parse_color
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Unavailable, WrongState, check_count, check_length, quoted
from moodloop.runtime.prose import colors_of, other_words, proportion_of, read_words
from moodloop.runtime.words import check_words, passage_vectors
from moodloop.v1.search_pb2 import SearchDesignsRequest

_MOST_COLORS = 16


@dataclass(frozen=True)
class Wording:
    colors: list[str]
    avoided: list[str]
    proportion: str
    meanings: dict[str, Floats]
    """Under "wanted", "avoided", both or neither."""
    notes: list[str]

    def __bool__(self) -> bool:
        return bool(self.colors or self.avoided or self.proportion or self.meanings)


def read_wording(runtime: Runtime, caller: Caller, catalog: Catalog, request: SearchDesignsRequest) -> Wording:
    """Where the catalog knows no words, go by the colors and proportions, or raise if the words have none."""
    check_count("The number of colors", len(request.colors), _MOST_COLORS)
    check_length("The text", request.words, 1000)
    words = read_words(text := request.words.strip())
    colors = list(dict.fromkeys([*map(parse_color, request.colors), *colors_of(words)]))
    avoided, proportion = colors_of(words, avoided=True), proportion_of(words)
    check_count("The number of colors", len(colors) + len(avoided), _MOST_COLORS)
    meanings, notes = {}, []
    try:
        if text:
            check_words(catalog, text)
            meanings = passage_vectors(runtime, caller, catalog, text)
    except (Unavailable, WrongState) as error:
        if not (colors_of(words) or avoided or proportion):
            raise
        if unknown := other_words(text):
            cause = error if catalog.text else "With `text` off, a catalog knows only colors and proportions."
            notes.append(f"Not understood: {quoted(', '.join(unknown))}. {cause}")
    return Wording(colors, avoided, proportion, meanings, notes)


def rank_by(ranking: Ranking, wording: Wording) -> None:
    if wording.colors:
        ranking.colored(to_labs(wording.colors))
    if wording.avoided:
        ranking.without_colors(to_labs(wording.avoided))
    if wording.proportion:
        ranking.proportioned(wording.proportion)
    if "wanted" in wording.meanings:
        ranking.worded(wording.meanings["wanted"])
    if "avoided" in wording.meanings:
        ranking.unlike_words(wording.meanings["avoided"])
