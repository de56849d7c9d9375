"""Groups a whole catalog's near-duplicates."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from moodloop.connections.routes.coordinates import Coordinates
from moodloop.connections.routes.neighborhoods import neighborhoods
from moodloop.likeness.duplicates import near_duplicates
from moodloop.likeness.pool import Flags, Pool, Rows, take
from moodloop.vectors import VectorTable

COMPARED = ("look", "color", "shape", "texture", "tone")
_EXACT_UP_TO = 2000


def label_copies(table: VectorTable, pool: Pool, coordinates: Coordinates) -> Rows:
    """Return a label for each row, which it shares with its near-duplicates and with theirs."""
    points = coordinates.points * np.sqrt(coordinates.factors(pool, dict.fromkeys(COMPARED, 1))[1])
    labels = np.arange(len(table))
    links = [np.empty((2, 0), int)]
    for members, others in neighborhoods(points, _EXACT_UP_TO):
        aspects = table.take(others, aspects=COMPARED)
        places = np.searchsorted(others, members)
        ours, theirs = np.nonzero(near_duplicates(pool, take(aspects, places), aspects))
        # A thousand copies of one photo are a million pairs, of which a thousand are enough.
        local = _components(places[ours], theirs, len(others))
        leaders = others[np.unique(local, return_index=True)[1]][local]
        links.append(np.stack([others, leaders])[:, others != leaders])
    first, second = np.concatenate(links, axis=1)
    return _components(first, second, len(labels))


def groups_of(labels: Rows, shown: Flags) -> list[Rows]:
    """Return the groups of two or more rows that are shown, largest first."""
    rows = np.flatnonzero(shown & (np.bincount(labels, shown)[labels] > 1))
    rows = rows[np.argsort(labels[rows], kind="stable")]
    groups = np.split(rows, np.flatnonzero(np.diff(labels[rows])) + 1) if len(rows) else []
    return sorted(groups, key=len, reverse=True)


def _components(first: Rows, second: Rows, count: int) -> Rows:
    return connected_components(coo_array((np.ones(len(first), bool), (first, second)), (count, count)), False)[1]
