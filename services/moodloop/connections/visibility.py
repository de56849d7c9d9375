"""Which designs may be shown in a search, a path or a map."""

import numpy as np
from numpy.typing import NDArray

from moodloop.runtime.catalogs import Catalog, withheld_key
from moodloop.runtime.database import Database
from moodloop.vectors import to_numbers


def hidden_ids(db: Database, catalog: Catalog) -> NDArray[np.uint64]:
    """Return the designs that are withheld, or whose vectors are out of date, as those just deleted are.

    Ask this before opening the vectors: a design that stops being stale in between is then only left out.
    """
    return to_numbers(db.sunion(withheld_key(catalog), catalog.key("stale")))
