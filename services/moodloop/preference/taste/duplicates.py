"""Telling the same photo, saved again, resized or slightly cropped, from another design."""

import numpy as np

from moodloop.preference.taste.distances import squared_distances, typical_distance
from moodloop.preference.taste.pool import Aspects, Flags, Pool, Rows, count_designs

# In each aspect's own units: in a catalog of one bottle in many colors, a share of its spread would be noise.
_LIMITS = {"tone": 3.0, "color": 0.12, "shape": 1.2, "texture": 0.4}
# The encoder can be changed, so this limit follows the catalog, within bounds.
_LOOK_SHARE, _LOOK_BOUNDS = 0.4, (0.25, 0.45)


def near_duplicates(pool: Pool, first: Aspects, second: Aspects) -> Flags:
    """Return which of n designs are near-duplicates of which of m others (n×m). Another colorway is not."""
    limits = pool.derived(_limits)
    same = np.full((count_designs(first), count_designs(second)), "tone" in limits)
    for name, limit in limits.items():
        rows, columns = np.flatnonzero(same.any(axis=1)), np.flatnonzero(same.any(axis=0))
        if len(rows):
            same[np.ix_(rows, columns)] &= squared_distances(first[name][rows], second[name][columns]) <= limit**2
    return same


def copies_of(pool: Pool, row: int) -> Rows:
    """Return the rows of the pool that are near-duplicates of `row`, and `row` itself."""
    limits = pool.derived(_limits)
    if "tone" not in limits:
        return np.array([row])
    tones = pool.mapped(_tones)["tone"]
    rows = np.flatnonzero(np.abs(tones[:, 0] - tones[row, 0]) <= limits["tone"])
    for name, limit in limits.items():
        if len(rows) > 1:
            vectors = pool.vectors(name, np.append(rows, row))
            steps = vectors[:-1] - vectors[-1]
            rows = rows[np.einsum("ij,ij->i", steps, steps) <= limit**2]
    return rows


def _tones(aspects: Aspects) -> Aspects:
    return {"tone": np.asarray(aspects["tone"], np.float32, order="F")}


def _limits(pool: Pool) -> dict[str, float]:
    limits = {name: limit for name, limit in _LIMITS.items() if name in pool.aspects}
    if "look" in pool.aspects:
        limits["look"] = float(np.clip(_LOOK_SHARE * typical_distance(pool, "look"), *_LOOK_BOUNDS))
    return limits
