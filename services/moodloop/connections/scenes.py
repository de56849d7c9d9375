"""One request's view of a catalog, and of which designs it may show."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from moodloop.connections.derived import Derived
from moodloop.connections.routes.coordinates import Coordinates, Weights
from moodloop.connections.visibility import hidden_ids
from moodloop.likeness.pool import Flags, Rows
from moodloop.runtime.callers import Caller
from moodloop.runtime.catalogs import (
    Catalog,
    designs_to_proto,
    get_catalog,
    read_designs,
    split_design_name,
    withheld_key,
)
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Invalid, WrongState, quoted
from moodloop.runtime.library import not_described
from moodloop.runtime.limits import limits_from_proto
from moodloop.runtime.names import not_found
from moodloop.v1 import catalog_pb2, steering_pb2
from moodloop.vectors import to_numbers, to_uid


class Scene:
    def __init__(self, runtime: Runtime, derived: Derived, caller: Caller, catalog: Catalog) -> None:
        self.runtime, self.derived, self.caller, self.catalog = runtime, derived, caller, catalog
        hidden = hidden_ids(runtime.db, catalog)
        self.view = runtime.views.of(catalog)
        rows = self.view.table.rows_of(hidden)
        self.shown: Flags = np.ones(len(self.view.table), bool)
        self.shown[rows[rows >= 0]] = False

    @property
    def coordinates(self) -> Coordinates:
        return self.derived.coordinates(self.catalog, self.view)

    def within(self, asked: Sequence[steering_pb2.Limit]) -> Flags:
        """Return which designs may be shown under these limits."""
        limits = self.view.known(limits_from_proto(asked, _no_scorer))
        return np.logical_and.reduce([self.shown, *map(self.view.within, limits)])

    def rows(self, names: Sequence[str]) -> list[int]:
        """Raise unless each of the designs can be on a path."""
        uids = existing_uids(self.runtime, self.catalog, names)
        rows = self.view.table.rows_of(to_numbers(uids)).tolist()
        for name, uid, row in zip(names, uids, rows, strict=True):
            if row >= 0 and self.shown[row]:
                continue
            if self.runtime.db.sismember(withheld_key(self.catalog), uid):
                raise WrongState("DESIGN_WITHHELD", f"{quoted(name)} is withheld from paths. Choose another design.")
            raise not_described()
        return rows

    def uids(self, rows: Iterable[int] | Rows) -> list[str]:
        return [to_uid(self.view.table.ids[row]) for row in rows]

    def designs(self, rows: Sequence[int] | Rows) -> dict[int, catalog_pb2.Design]:
        """Return those that have not been deleted in the last moment, by row."""
        by_uid = dict(zip(self.uids(rows), map(int, rows), strict=True))
        found = read_designs(self.runtime.db, self.catalog, list(by_uid))
        protos = designs_to_proto(self.runtime.db, self.runtime.image_urls, self.catalog, list(found.values()))
        return {by_uid[uid]: proto for uid, proto in zip(found, protos, strict=True)}


def catalog_of(runtime: Runtime, tenant: str, catalog: str, designs: Iterable[str] = ()) -> Catalog:
    """Return the catalog that is named, or else the first design's."""
    return get_catalog(runtime.db, tenant, catalog or next((split_design_name(d)[0] for d in designs if d), ""))


def existing_uids(runtime: Runtime, catalog: Catalog, names: Sequence[str]) -> list[str]:
    uids = []
    for name in names:
        owner, uid = split_design_name(name)
        if owner != catalog.name:
            get_catalog(runtime.db, catalog.tenant, owner)
            raise Invalid("OTHER_CATALOG", f"{quoted(name)} is not in {quoted(catalog.name)}. Keep to one catalog.")
        uids.append(uid)
    found = read_designs(runtime.db, catalog, uids)
    if gone := [name for name, uid in zip(names, uids, strict=True) if uid not in found]:
        raise not_found("design", gone[0])
    return uids


def shares(by: Mapping[str, float], choices: Collection[str], default: Weights) -> Weights:
    """Return a caller's weights without the zeros, and summing to 1."""
    if unknown := sorted(set(by) - set(choices)):
        raise Invalid("UNKNOWN_ASPECT", f"{quoted(unknown[0])} is nothing to go by. Choose from {', '.join(choices)}.")
    total = sum((by := by or default).values())
    if not 0 < total < math.inf or min(by.values()) < 0:
        raise Invalid("OUT_OF_RANGE", "Each weight must be 0 or more, and one must be more than 0.")
    return {name: weight / total for name, weight in sorted(by.items()) if weight}


def _no_scorer(_: str) -> str:
    raise Invalid("BAD_LIMIT", "A limit on a search or a path must name an attribute.")
