"""Groups a whole catalog's near-duplicates."""

import numpy as np

from moodloop.connections.routes.coordinates import Coordinates
from moodloop.connections.routes.neighborhoods import neighborhoods
from moodloop.likeness.duplicates import near_duplicates
from moodloop.likeness.pool import Flags, Pool, Rows, take
from moodloop.vectors import VectorTable

COMPARED = ("look", "color", "shape", "texture", "tone")
_EXACT_UP_TO = 2000


def label_copies(table: VectorTable, pool: Pool, coordinates: Coordinates) -> Rows:
    """Return a label for each row: itself, or a design of which it is a near-duplicate.

    Likeness is not passed on, since a chain of near-duplicates can run through all of a catalog's black shoes.
    """
    points = coordinates.points * np.sqrt(coordinates.factors(pool, dict.fromkeys(COMPARED, 1))[1])
    labels, is_free = np.arange(len(table)), np.ones(len(table), bool)
    for members, others in neighborhoods(points, _EXACT_UP_TO):
        aspects = table.take(others, aspects=COMPARED)
        are_copies = near_duplicates(pool, take(aspects, np.searchsorted(others, members)), aspects)
        for place in np.flatnonzero(np.count_nonzero(are_copies, axis=1) > 1):
            group = others[are_copies[place] & is_free[others]]
            if is_free[members[place]] and len(group) > 1:
                labels[group], is_free[group] = members[place], False
    return labels


def groups_of(labels: Rows, shown: Flags) -> list[Rows]:
    """Return the groups of two or more rows that are shown, largest first."""
    rows = np.flatnonzero(shown & (np.bincount(labels, shown)[labels] > 1))
    rows = rows[np.argsort(labels[rows], kind="stable")]
    groups = np.split(rows, np.flatnonzero(np.diff(labels[rows])) + 1) if len(rows) else []
    return sorted(groups, key=len, reverse=True)
