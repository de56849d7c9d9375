"""What curators say: pinned and banned hops, and withheld designs."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from moodloop.likeness.pool import Rows
from moodloop.runtime.catalogs import Catalog, catalog_by_uid, catalog_deleted, read_designs, withheld_key
from moodloop.runtime.database import Database, Pipeline, Record, batches, load, tenant_key
from moodloop.runtime.errors import Invalid, WrongState, check_length
from moodloop.runtime.paging import PageRequest, page_of
from moodloop.runtime.views import View
from moodloop.vectors import to_numbers

MOST_CONNECTIONS = 100_000


class Verdict(Record, frozen=True):
    caption: str = ""
    banned: bool = False


def pair_of(first: str, second: str) -> str:
    """Name the hop between two designs, by their uids, the same in both directions."""
    return " ".join(sorted((first, second)))


def checked(first: str, second: str, verdict: Verdict) -> tuple[str, Verdict]:
    if first == second:
        raise Invalid("SAME_DESIGN", "A connection needs two different designs.")
    check_length("The caption", verdict.caption, 1000)
    return pair_of(first, second), verdict


def set_connections(db: Database, catalog: Catalog, verdicts: Mapping[str, Verdict]) -> None:
    """Set all of them or none. Those of deleted designs make way if there is no other room."""

    def change(pipe: Pipeline) -> None:
        dead: set[str] = set()
        if db.hlen(_key(catalog)) + len(verdicts) > MOST_CONNECTIONS:
            stored = set(db.hkeys(_key(catalog)))
            dead = stored - set(_living(db, catalog, stored))
            if len((stored - dead) | verdicts.keys()) > MOST_CONNECTIONS:
                message = f"A catalog can have {MOST_CONNECTIONS:,} connections. Delete some first."
                raise WrongState("TOO_MANY_CONNECTIONS", message)
        for pairs in batches(list(dead)):
            pipe.hdel(_key(catalog), *pairs)
        for pairs in batches(list(verdicts)):
            pipe.hset(_key(catalog), mapping={pair: verdicts[pair].dump() for pair in pairs})
        pipe.incr(_revision_key(catalog))

    _write(db, catalog, change)


def delete_connection(db: Database, catalog: Catalog, pair: str) -> None:
    _write(db, catalog, lambda pipe: pipe.hdel(_key(catalog), pair).incr(_revision_key(catalog)))


def read_verdicts(db: Database, catalog: Catalog, pairs: Sequence[str]) -> dict[str, Verdict]:
    stored = [record for part in batches(pairs) for record in db.hmget(_key(catalog), part)]
    return {pair: load(Verdict, record) for pair, record in zip(pairs, stored, strict=True) if record}


def list_connections(db: Database, catalog: Catalog, uid: str, request: PageRequest) -> tuple[dict[str, Verdict], str]:
    """Return a page of those that have this design, or of all if `uid` is empty."""
    page, token = page_of((pair for pair in db.hkeys(_key(catalog)) if uid in pair), request)
    return read_verdicts(db, catalog, _living(db, catalog, page)), token


def pins_and_bans(db: Database, catalog: Catalog, view: View) -> tuple[Rows, Rows]:
    """Return each as P × 2 of the table's rows."""

    def read() -> tuple[Rows, Rows]:
        stored = sorted(db.hgetall(_key(catalog)).items())
        rows = view.table.rows_of(to_numbers(uid for pair, _ in stored for uid in pair.split())).reshape(-1, 2)
        is_ban = np.array([load(Verdict, record).banned for _, record in stored], bool)
        is_living = (rows >= 0).all(axis=1)
        return rows[is_living & ~is_ban], rows[is_living & is_ban]

    return view.memo(("connections", db.get(_revision_key(catalog))), read)


def set_withheld(db: Database, catalog: Catalog, uid: str, withheld: bool) -> None:
    _write(db, catalog, lambda pipe: (pipe.sadd if withheld else pipe.srem)(withheld_key(catalog), uid))


def forget_curation(db: Database, catalog: Catalog) -> None:
    db.unlink(_key(catalog), _revision_key(catalog), withheld_key(catalog))


def _living(db: Database, catalog: Catalog, pairs: Iterable[str]) -> list[str]:
    ends = {pair: pair.split() for pair in pairs}
    present = read_designs(db, catalog, list({uid for uids in ends.values() for uid in uids}))
    return [pair for pair, (first, second) in ends.items() if first in present and second in present]


def _write(db: Database, catalog: Catalog, queue: Callable[[Pipeline], object]) -> None:
    """Write nothing once the catalog is deleted, since nobody would clear it up."""
    catalogs = tenant_key(catalog.tenant, "catalogs")

    def change(pipe: Pipeline) -> None:
        if not catalog_by_uid(db, catalog.tenant, catalog.uid):
            raise catalog_deleted()
        pipe.multi()
        queue(pipe)

    db.transaction(change, catalogs, _revision_key(catalog))


def _key(catalog: Catalog) -> str:
    return catalog.key("connections")


def _revision_key(catalog: Catalog) -> str:
    return catalog.key("connections-revision")
