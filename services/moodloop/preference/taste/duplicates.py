"""Telling the same photo, saved again, resized or slightly cropped, from another design."""

import numpy as np

from moodloop.preference.taste.distances import typical_distance
from moodloop.preference.taste.pool import Aspects, Flags, Pool, Rows, count_designs
from moodloop.vectors import squared_distances

# The distance at which one aspect alone rules a copy out; smaller ones add up, as squares. They are in each
# aspect's own units: in a catalog of one bottle in many colors, a share of its spread in shape would be noise.
_LIMITS = {"tone": 5.5, "color": 0.16, "shape": 3.2, "texture": 0.7}
# The encoder can be changed, so this limit follows the catalog, within bounds.
_LOOK_SHARE, _LOOK_BOUNDS = 0.75, (0.55, 0.7)


def near_duplicates(pool: Pool, first: Aspects, second: Aspects) -> Flags:
    """Return which of n designs are near-duplicates of which of m others (n×m). Another colorway is not."""
    limits, shape = pool.derived(_limits), (count_designs(first), count_designs(second))
    if "tone" not in limits or not all(shape):
        return np.zeros(shape, bool)
    differences = [squared_distances(first[name], second[name]) / limit**2 for name, limit in limits.items()]
    return np.sum(differences, axis=0) <= 1


def copies_of(pool: Pool, row: int) -> Rows:
    """Return the rows of the pool that are near-duplicates of `row`, and `row` itself."""
    limits = pool.derived(_limits)
    if "tone" not in limits:
        return np.array([row])
    tones = pool.mapped(_tones)["tone"]
    rows = np.flatnonzero(np.square(tones - tones[row]).sum(axis=1) <= limits["tone"] ** 2)
    differences = np.zeros(len(rows))
    for name, limit in limits.items():
        if len(rows) > 1:
            vectors = pool.vectors(name, np.append(rows, row))
            steps = vectors[:-1] - vectors[-1]
            differences += np.einsum("ij,ij->i", steps, steps) / limit**2
            rows, differences = rows[differences <= 1], differences[differences <= 1]
    return rows


def _tones(aspects: Aspects) -> Aspects:
    return {"tone": np.asarray(aspects["tone"], np.float32, order="F")}


def _limits(pool: Pool) -> dict[str, float]:
    limits = {name: limit for name, limit in _LIMITS.items() if name in pool.aspects}
    if "look" in pool.aspects:
        limits["look"] = float(np.clip(_LOOK_SHARE * typical_distance(pool, "look"), *_LOOK_BOUNDS))
    return limits
