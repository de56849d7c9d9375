"""Editions of one design that differ clearly."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

import numpy as np

from moodloop.imaging import Picture, Swatch, palette
from moodloop.imaging.color import from_hex, from_lab, to_lab
from moodloop.imaging.filters import Image
from moodloop.style.transfer.settings import SCALES, Look, Style

Palette = tuple[Swatch, ...]

_HUES = 7
# The lightness and chroma of a colorway's deep, middle and pale tones.
_TONES = np.array([[24, 24], [52, 38], [86, 14]])
# The lightness, and the share of its chroma, of the tones that may go with a color.
_LEAD_TONES = ((18, 0.5), (90, 0.2), (68, 0.55), (45, 0.15))
# Differences that count as much as 1 in Lab.
_PER_OCTAVE, _PER_STYLE, _PER_TREATMENT = 13, 24, 20
# The styles' own colors are why they were chosen, so new ones have to differ by more to earn a place.
_NEW_COLORS = 0.55
_LEAST_GAP = 4


class TooFewEditions(ValueError):
    pass


def family(look: Look, count: int, seed: int = 0) -> list[Look]:
    """Return `count` looks over `look`'s styles, palette and settings. Make the i-th with the seed `seed + i`.

    Each is the candidate least like those before it. They keep the strength, `keep_colors` and `texture_only` if
    set, and to the palette if there is one. Their styles hold the very `Picture` objects that `look`'s do.
    """
    rng = np.random.default_rng(seed)
    colors = {style.picture: _main_colors(style.picture) for style in look.styles}
    candidates = list(_candidates(look, colors, rng))
    traits = np.array([_traits(candidate, colors) for candidate in candidates])
    favor = rng.uniform(0.85, 1, len(candidates))
    favor[[bool(candidate.palette) and not look.palette for candidate in candidates]] *= _NEW_COLORS
    kinds = np.array([(one.keep_colors, one.texture_only, bool(one.palette)) for one in candidates])
    chosen: list[int] = []
    has_pattern = look.has_pattern
    gaps = np.zeros(len(candidates))
    while len(chosen) < count:
        if chosen and not has_pattern and gaps.max() < _LEAST_GAP:
            raise TooFewEditions(f"These colors give {len(chosen)} editions that differ. Add a color or a style.")
        # With a pattern, another seed makes another picture of the same look.
        if not gaps.any():
            gaps[:] = np.inf
        chosen.append(int((gaps * (favor + 1e-6)).argmax()))
        # Plain reliefs are far apart in color, and would otherwise crowd out the prints.
        favor[(kinds == kinds[chosen[-1]]).all(axis=1)] *= 0.6 if candidates[chosen[-1]].texture_only else 0.9
        favor /= favor.max()
        gaps = np.minimum(gaps, np.linalg.norm(traits - traits[chosen[-1]], axis=1))
    return [candidates[index] for index in chosen]


def _candidates(look: Look, colors: dict[Picture, Palette], rng: np.random.Generator) -> Iterator[Look]:
    if not look.has_pattern:
        yield look
        colorways = _reshared(look.palette) if look.palette else _around(colors[look.styles[0].picture], rng)
        yield from (replace(look, palette=colorway) for colorway in colorways)
        return
    singles = [Style(style.picture) for style in look.styles if style.weight > 0]
    scales = [float(np.clip(look.scale * step, *SCALES)) for step in (1, 0.6, 0.35, 1.6)]
    is_free = not (look.keep_colors or look.texture_only)
    for styles in [*combinations(singles, 1), *combinations(singles, 2)]:
        for scale in scales:
            edition = replace(look, styles=styles, scale=scale)
            yield edition
            if is_free and not look.palette:
                yield replace(edition, keep_colors=True)
            if len(styles) == 1 and (look.palette or not look.keep_colors):
                colorways = _reshared(look.palette) if look.palette else _around(colors[styles[0].picture], rng)
                for colorway in colorways:
                    lead = (Swatch(colorway[0].color, 1.0),)
                    yield replace(edition, palette=colorway if is_free or look.palette else lead)
                    if is_free and scale < 1.5:
                        yield replace(edition, palette=lead, texture_only=True)


def _main_colors(picture: Picture) -> Palette:
    small = picture.resized(96)
    return tuple(palette(small, np.ones(small.rgb.shape[:2], np.bool_), 5))


def _reshared(swatches: Palette) -> Iterator[Palette]:
    """Yield the palette, and then each of its colors in the lead: with the others, with one, alone, and with a tone."""
    yield swatches
    for lead in swatches:
        others = [swatch for swatch in swatches if swatch is not lead]
        yield Swatch(lead.color, 0.7), *(Swatch(other.color, 0.3 / len(others)) for other in others)
        yield from ((Swatch(lead.color, 0.6), Swatch(other.color, 0.4)) for other in others)
        yield (Swatch(lead.color, 1.0),)
        lab = to_lab(from_hex([lead.color]))[0]
        for (lightness, tint), share in product(_LEAD_TONES, (0.55, 0.3, 0.8)):
            yield Swatch(lead.color, share), _swatch(np.r_[lightness, tint * lab[1:]], 1 - share)


def _around(swatches: Palette, rng: np.random.Generator) -> Iterator[Palette]:
    """Yield colorways of three neighboring hues, from the style's strongest color on around the wheel."""
    lab = to_lab(from_hex(swatch.color for swatch in swatches))
    accent = lab[np.hypot(lab[:, 1], lab[:, 2]).argmax()]
    for step in range(_HUES):
        hues = np.arctan2(accent[2], accent[1]) + 2 * np.pi * (step + rng.uniform(-0.2, 0.2)) / _HUES + [-0.3, 0, 0.4]
        tones = np.c_[_TONES[:, 0], _TONES[:, 1] * np.cos(hues), _TONES[:, 1] * np.sin(hues)]
        # Yellows and yellow-greens turn muddy at a middle lightness.
        tones[1, 0] += 20 * max(0, np.cos(hues[1] - 1.6)) ** 2
        yield _swatch(tones[1], 0.5), _swatch(tones[0], 0.3), _swatch(tones[2], 0.2)
        yield _swatch(tones[2], 0.6), _swatch(tones[1], 0.28), _swatch(tones[0], 0.12)


def _swatch(lab: Image, share: float) -> Swatch:
    return Swatch("#" + from_lab(lab).tobytes().hex(), share)


def _traits(look: Look, colors: dict[Picture, Palette]) -> Image:
    """Return a point whose distance from another look's is about how different the two pictures will be."""
    swatches = look.palette or [swatch for style in look.styles for swatch in colors[style.picture]]
    lab = to_lab(from_hex(swatch.color for swatch in swatches))
    shares = [swatch.share for swatch in swatches]
    color = np.average(lab, axis=0, weights=shares)
    spread = np.average(np.linalg.norm(lab - color, axis=1), weights=shares)
    own_colors = not look.palette and (look.keep_colors or look.texture_only)
    pictures = {style.picture for style in look.styles}
    styles = np.array([picture in pictures for picture in colors]) / max(1, len(pictures))
    # A pattern that is only pressed or drawn in tones tells less than one that is printed.
    shows = 0.5 if look.texture_only or look.keep_colors else 1
    pattern = shows * np.r_[_PER_OCTAVE * np.log2(look.scale), _PER_STYLE * styles]
    return np.r_[
        [50, 0, 0, 0] if own_colors else [*color, spread],
        pattern,
        _PER_TREATMENT * np.r_[look.texture_only, 2 * own_colors],
    ]
