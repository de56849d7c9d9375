"""Lettering and word marks on an object: rows of thin strokes that run every way, on a plain surface."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from moodloop.imaging.filters import Box, Image, faded, gray, grow, resize, scaled, widened
from moodloop.imaging.masks import bounds
from moodloop.imaging.picture import Mask, Pixels, Plane

# Small pictures are enlarged, which parts their letters.
_SIDES = (440, 800)
# The widest stroke as a share of the object's length, and the least product of clarity and number of strokes.
_SEARCHES = ((1 / 70, 17), (1 / 26, 23))
_LEAST_CONTRAST = 22
_MOST_MARKS = 500


@dataclass(frozen=True, eq=False)
class Line:
    """A line of lettering. The arrays cover `box`, which leaves a margin around it."""

    box: Box
    ink: Plane  # How much of each pixel is ink, from 0 to 1.
    blank: Pixels  # The surface without the ink.


@dataclass(frozen=True)
class _Row:
    box: Box
    strokes: Mask
    height: int
    light: bool
    width: int
    score: float
    sure: bool  # Small print is not, and counts only beside a row that is.


def find_lettering(rgb: Pixels, mask: Mask) -> list[Line]:
    """Return the lines, level or upright and light or dark, on the object under `mask` in an H×W×3 picture."""
    if not mask.any():
        return []
    length = max(mask[bounds(mask)].shape)
    side = np.clip(length, *_SIDES)
    zoom = min(side / length, 3)
    shape = scaled(mask.shape, zoom)
    # White on a bright color stands out in the channel that the color lacks, more than in gray.
    planes = [~gray(rgb), faded(gray(rgb), reduce(cv2.min, cv2.split(rgb)), 0.4)]
    inside = ~grow(resize(mask, shape) < 0.5, 3)
    found = [
        row
        for share, evidence in _SEARCHES
        for light, plane in zip((False, True), planes, strict=True)
        for row in _rows(resize(plane, shape, cv2.INTER_CUBIC), inside, light, round(side * share) | 1, evidence)
    ]
    lines, taken, near = [], np.zeros_like(inside), np.zeros((2, *inside.shape), int)
    for row in sorted(found, key=lambda row: (not row.sure, -row.score)):
        is_new = max(taken[row.box].mean(), taken[row.box][row.strokes].mean()) < 0.25
        if is_new and (row.sure or (near[int(row.light)][row.box] >= row.height).mean() > 0.6):
            taken[row.box] = True
            beside = near[int(row.light)][widened(row.box, 2 * row.height)]
            np.maximum(beside, row.sure * (row.height + 2), out=beside)
            lines.append(_lift(rgb, row, zoom))
    return lines


def _rows(levels: Plane, inside: Mask, light: bool, width: int, evidence: float) -> Iterator[_Row]:
    """Yield the rows of raised marks that look like writing, and not like laces, ribs, seams or glints."""
    kernel = np.ones((width, width), np.uint8)
    surface = cv2.morphologyEx(levels, cv2.MORPH_OPEN, kernel)
    raised = levels - surface
    # Shading is no reason to call a surface busy.
    relief = levels - cv2.blur(surface, (2 * width + 1,) * 2).astype(np.int16)
    strokes = (raised > _LEAST_CONTRAST / 2) & (raised > cv2.dilate(raised, kernel) // 2) & inside
    marks = cv2.connectedComponentsWithStats(strokes.view(np.uint8))[2][1:]
    marks = marks[np.argsort(-marks[:, 4], kind="stable")[:_MOST_MARKS]]
    for upright in (False, True):
        turned = marks[:, [1, 0, 3, 2]] if upright else marks[:, :4]
        for along, across in _chains(turned, width):
            box = (along, across) if upright else (across, along)
            height, length, fill = across.stop - across.start, along.stop - along.start, strokes[box].mean()
            if not 0.1 < fill < 0.75 or _crossings(strokes[box], upright) < max(2, 0.6 * length / height):
                continue
            around = widened(box, max(2, height // 3))
            contrast, clarity = _contrast(relief[around], strokes[around])
            # Seams and laces are sparse, and so is a light typeface, but that stands on a clean surface.
            if clarity <= (1.3 if fill > 0.24 else 4.5) or not _stands_out(levels, raised, strokes, box, around):
                continue
            size = height / max(levels.shape)
            if clarity > 3 and size < 0.05 and not upright:
                box = across, _lengthened(turned, along, across)
            crossings = _crossings(strokes[box], upright)
            # Large letters are sharp, so only small ones have an excuse for an uneven surface.
            least = max(2, 1.4 + 25 * size)
            is_plain = clarity > least and clarity * min(crossings, 9) > evidence * (1.5 if upright else 1)
            is_written = height > 4 and crossings > 3.3 and _runs_every_way(levels[around])
            sure = is_plain and is_written and contrast > _LEAST_CONTRAST
            # Letters of stacked lines make upright rows too.
            score = strokes[box].sum() * contrast * clarity / (4 if upright else 1)
            yield _Row(box, strokes[box], height, light, width, score, sure)


def _crossings(strokes: Mask, upright: bool) -> float:
    """Return how many strokes a line drawn along the row meets."""
    ink = strokes.T if upright else strokes
    return float(np.count_nonzero(ink[:, 1:] & ~ink[:, :-1]) / len(ink) + ink[:, 0].mean())


def _stands_out(levels: Plane, raised: Plane, strokes: Mask, box: Box, around: Box) -> bool:
    """Tell ink from the gaps between letters, which are strokes too, but have the color of what is around the row."""
    edge = levels[around]
    above = levels[box][strokes[box]].mean() - np.median(np.r_[edge[0], edge[-1], edge[:, 0], edge[:, -1]])
    return bool(above > 0.6 * raised[box][strokes[box]].mean())


def _contrast(levels: Plane, strokes: Mask) -> tuple[float, float]:
    """Return how far the strokes are from their surface: in levels, and against the surface's own unevenness."""
    paper = np.sort(levels[~grow(strokes, 1)])
    if paper.size < 0.15 * levels.size:
        return 0, 0
    low, middle, high = paper[[paper.size // 8, paper.size // 2, -1 - paper.size // 8]].tolist()
    contrast = float(levels[strokes].mean() - middle)
    return contrast, contrast / (high - low + 3)


def _chains(marks: Image, width: int) -> Iterator[Box]:
    """Join marks (left, top, width, height) of like height that stand side by side, and yield their extents."""
    tall, wide = marks[:, 3], marks[:, 2]
    left, top, wide, tall = marks[(tall >= max(3, 0.4 * width)) & (tall <= 6 * width) & (wide <= 9 * tall), :4].T
    right, bottom = left + wide, top + tall
    taller = np.maximum.outer(tall, tall)
    overlap = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    gap = np.maximum.outer(left, left) - np.minimum.outer(right, right)
    first, second = np.nonzero((overlap > 0.55 * taller) & (gap < 1.3 * taller))
    groups = np.arange(len(left))
    while (groups[first] != groups[second]).any():
        np.minimum.at(groups, first, groups[second])
    for group in np.flatnonzero(np.bincount(groups, wide / tall) >= 1.5):
        row = groups == group
        if bottom[row].max() - top[row].min() <= 1.5 * tall[row].max():
            yield slice(left[row].min(), right[row].max()), slice(top[row].min(), bottom[row].max())


def _lengthened(marks: Image, along: slice, across: slice) -> slice:
    """Take in the marks that carry a row on, such as the pieces that a thin letter breaks into."""
    start, stop, height = along.start, along.stop, across.stop - across.start
    slack, top, tall = 1 + height // 5, marks[:, 1], marks[:, 3]
    level = marks[(top >= across.start - slack) & (top + tall <= across.stop + slack) & (tall > slack)]
    spans = sorted(level[:, [0, 2]].tolist())
    for left, wide in spans + spans[::-1]:
        if max(left - stop, start - left - wide) < 1.3 * height:
            start, stop = min(start, left), max(stop, left + wide)
    return slice(start, stop)


def _runs_every_way(levels: Plane) -> bool:
    dx, dy = (cv2.Scharr(levels, cv2.CV_32F, *order).ravel() for order in ((1, 0), (0, 1)))
    return bool(np.hypot(dx @ dx - dy @ dy, 2 * dx @ dy) < 0.6 * (dx @ dx + dy @ dy))


def _lift(rgb: Pixels, row: _Row, zoom: float) -> Line:
    """Separate ink from surface at the picture's own size."""
    box = widened(row.box, max(3, row.height // 3), zoom)
    kernel = np.ones((max(3, round(1.3 * min(row.width, row.height) / zoom) | 1),) * 2, np.uint8)
    blank = np.asarray(cv2.morphologyEx(rgb[box], cv2.MORPH_OPEN if row.light else cv2.MORPH_CLOSE, kernel), np.uint8)
    raised = gray(cv2.absdiff(rgb[box], blank)).astype(np.float32)
    ink = np.clip(raised / (np.percentile(raised, 98) + 1) * 1.25 - 0.15, 0, 1)
    return Line(box, ink, blank)
