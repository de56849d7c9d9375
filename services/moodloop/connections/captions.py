"""Says what two designs share: of all that is plain to see, what two of the catalog's designs share most rarely."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from moodloop.connections.color_words import WORDS, word_shares
from moodloop.likeness.distances import distance
from moodloop.likeness.pool import Aspects, Floats, Pool
from moodloop.likeness.wording import proportion_fit

# Within these shares of the distance between two designs taken at random, people see the likeness.
_ALIKE = {"color": 0.55, "shape": 0.55, "look": 0.8, "texture": 0.4}
_NOUNS = {"color": "colors", "shape": "outline", "look": "overall look", "texture": "texture"}
# "Alike in texture" tells a person less than "both are teal" does, even if it is as rare.
_VAGUENESS = {"color": 10, "shape": 2, "look": 100, "texture": 10}
_NEUTRALS = ("black", "gray", "white", "beige", "brown")
_MAIN_SHARE = 0.45
_ACCENT_SHARE = 0.15
_REPEATED = 20
_WORTH_ADDING = 0.25
_BOTH_ARE, _ALIKE_IN = "both are", "alike in"


class _Fact(NamedTuple):
    commonness: float
    """About the share of random pairs of which it holds."""
    opening: str
    subject: str


def shared_aspects(distances: Mapping[str, float]) -> list[str]:
    """Return those in which two designs are alike, closest first."""
    return [name for name in _closest_first(distances) if distances[name] <= _ALIKE[name]]


def caption(
    pool: Pool, distances: Mapping[str, float], pair: Aspects, before: str = "", *, by_color: bool = False
) -> str:
    """Take two designs' distances by aspect, and their `palette` and `proportions` aspects.

    What the caption `before` has said gives way to what it has not.
    """
    colors = list(_color_step(pair["palette"])) if by_color else sorted(_colors(pool, pair["palette"]))[:1]
    facts = [*colors, *_build(pool, pair["proportions"]), *_likenesses(pool, distances, ["color"] if colors else [])]
    if not facts:
        return f"Closest in {_NOUNS[_closest_first(distances)[0]]}"
    facts.sort(key=lambda fact: fact.commonness * (_REPEATED if fact.subject in before.lower() else 1))
    first, *others = facts
    is_again = first.opening == _BOTH_ARE and first.subject in before.lower()
    said = f"{first.subject} again" if is_again else f"{first.opening} {first.subject}"
    telling = (fact for fact in others if fact.commonness < _WORTH_ADDING)
    if second := next((fact for fact in telling if fact.subject not in before.lower()), None):
        joint = " and" if second.opening == first.opening and not is_again else f"; {second.opening}"
        said += f"{joint} {second.subject}"
    return said.capitalize()


def _closest_first(distances: Mapping[str, float]) -> list[str]:
    return sorted(_ALIKE, key=lambda name: distances[name] / _ALIKE[name])


def _colors(pool: Pool, palettes: Floats) -> Iterator[_Fact]:
    usual = pool.derived(_usual_shares)
    shares = word_shares(palettes)
    # A pink bottle with a large white label is pink.
    is_colorful = shares[:, [word not in _NEUTRALS for word in WORDS]].max() >= _ACCENT_SHARE
    for place, (word, share) in enumerate(zip(WORDS, shares.min(axis=0), strict=True)):
        if share >= _MAIN_SHARE + 0.25 * (is_colorful and word in _NEUTRALS):
            yield _Fact(float(np.mean(usual[:, place] >= _MAIN_SHARE)) ** 2, _BOTH_ARE, word)
        # A little of a neutral color is a label, a sole or a shadow, and nobody sees a likeness in it.
        elif share >= _ACCENT_SHARE and word not in _NEUTRALS:
            yield _Fact(0.01 + float(np.mean(usual[:, place] >= _ACCENT_SHARE)) ** 2, "both have some", word)


def _color_step(palettes: Floats) -> Iterator[_Fact]:
    shares = word_shares(palettes)
    first, second = (WORDS[place] for place in shares.argmax(axis=1))
    if shares.max(axis=1).min() >= _ACCENT_SHARE:
        yield _Fact(-1, "two shades of" if first == second else f"{first} turns to", second)


def _build(pool: Pool, proportions: Floats) -> Iterator[_Fact]:
    """It must hold both in itself and beside the catalog, where every shoe is wide."""
    ratios = np.exp(proportions)
    for wish, subject, holds in (("tall", "slender", ratios.max() < 0.5), ("wide", "squat", ratios.min() > 0.95)):
        if holds and (tail := 1 - float(proportion_fit(pool, proportions, wish).min())) < 0.25:
            yield _Fact(tail**2, _BOTH_ARE, subject if ratios.min() < 1.6 else "low-slung")


def _likenesses(pool: Pool, distances: Mapping[str, float], left_out: Collection[str]) -> Iterator[_Fact]:
    for name in shared_aspects(distances):
        if name not in left_out:
            usual = pool.derived(_usual_distances)[name]
            share = (float(np.searchsorted(usual, distances[name])) + 1) / (len(usual) + 1)
            yield _Fact(_VAGUENESS[name] * max(share, 0.005), _ALIKE_IN, _NOUNS[name])


def _usual_shares(pool: Pool) -> Floats:
    return word_shares(pool.vectors("palette", pool.sample(2000)))


def _usual_distances(pool: Pool) -> dict[str, Floats]:
    rows = pool.sample(200)
    vectors = {name: pool.vectors(name, rows) for name in _ALIKE}
    return {n: np.sort(distance(pool, n, v, v)[np.triu_indices(len(rows), 1)]) for n, v in vectors.items()}
