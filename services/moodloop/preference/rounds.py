"""The loop: propose a round, take its feedback, and say what has been liked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from moodloop.preference import taste
from moodloop.preference.sessions import Feedback, Proposed, Session, change_session, get_session, read_log
from moodloop.preference.user_models import user_model
from moodloop.preference.views import Views
from moodloop.runtime.callers import Caller
from moodloop.runtime.catalogs import Catalog, Design, get_catalog, read_designs, split_design_name
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Database, Pipeline
from moodloop.runtime.errors import Conflict, Invalid, Unavailable, WrongState, check_count, quoted
from moodloop.runtime.names import not_found
from moodloop.vectors import to_numbers, to_uid

DEFAULT_COUNT = 18
MAX_COUNT = 100
MAX_SHOWN = 5000
MAX_SCORED = 5000


@dataclass(frozen=True)
class Round:
    catalog: Catalog
    number: int
    proposals: list[tuple[Proposed, Design]]
    remaining: int


def open_round(runtime: Runtime, views: Views, caller: Caller, name: str, count: int) -> Round:
    check_count("The count", count, MAX_COUNT)
    count = count or DEFAULT_COUNT
    remaining = 0

    def fill(_: Pipeline, session: Session, catalog: Catalog) -> Session:
        nonlocal remaining
        _check_unfinished(session)
        log = read_log(runtime.db, session)
        shown = [uid for entry in log for uid in entry.shown]
        if len(shown) >= MAX_SHOWN:
            raise WrongState("SESSION_FULL", f"A session shows {MAX_SHOWN:,} designs at most. Start another.")
        present = read_designs(runtime.db, catalog, [proposed.design for proposed in session.proposals])
        proposals = [proposed for proposed in session.proposals if proposed.design in present]
        # Read before the vectors: a design that stops being stale in between is then only left out.
        stale = runtime.db.smembers(catalog.key("stale"))
        view = views.of(catalog)
        taken = view.table.rows_of(to_numbers([*shown, *present, *stale]))
        available = np.ones(len(view.table), bool)
        available[taken[taken >= 0]] = False
        if len(proposals) < count and available.any():
            model = user_model(runtime.binary_db, session, view, log, stale)
            rng = np.random.default_rng([session.seed, len(log), 1, len(proposals)])
            wanted = count - len(proposals)
            for pick in taste.propose(session.method, model.taste, view.pool, model.evidence, available, wanted, rng):
                like = "" if pick.like is None else model.designs[pick.like]
                proposals.append(Proposed(to_uid(view.table.ids[pick.row]), float(pick.chance), pick.reason, like))
        remaining = int(available.sum()) - (len(proposals) - len(present))
        return replace(session, proposals=tuple(proposals))

    session, catalog = change_session(runtime.db, caller, name, fill)
    designs = read_designs(runtime.db, catalog, [proposed.design for proposed in session.proposals])
    proposals = [(proposed, designs[proposed.design]) for proposed in session.proposals if proposed.design in designs]
    return Round(catalog, session.round, proposals[:count], remaining)


def close_round(db: Database, caller: Caller, name: str, number: int, liked: Sequence[str]) -> tuple[Session, Catalog]:
    check_count("The number of likes", len(liked), MAX_COUNT)

    def close(pipe: Pipeline, session: Session, catalog: Catalog) -> Session:
        if 0 < number < session.round:
            if set(map(catalog.design_name, read_log(db, session)[number - 1].liked)) == set(liked):
                return session
            raise Conflict("STALE_ROUND", f"Round {number} already has other feedback. Ask for the open round.")
        _check_unfinished(session)
        if number != session.round or not session.proposals:
            raise WrongState("NO_OPEN_ROUND", f"Round {number} is not open. Ask for proposals first.")
        shown = {catalog.design_name(proposed.design): proposed.design for proposed in session.proposals}
        if stranger := next((quoted(design) for design in liked if design not in shown), None):
            raise Invalid("NOT_IN_ROUND", f"{stranger} is not in round {number}.")
        feedback = Feedback(number, tuple(shown.values()), tuple(shown[design] for design in dict.fromkeys(liked)))
        pipe.rpush(session.key("log"), feedback.dump())
        return replace(session, round=number + 1, proposals=())

    return change_session(db, caller, name, close)


def finish(db: Database, caller: Caller, name: str) -> tuple[Session, Catalog]:
    return change_session(db, caller, name, lambda _, session, __: replace(session, finished=True, proposals=()))


def liked_designs(db: Database, session: Session) -> list[str]:
    """Return the likes in the log, oldest first, deleted designs included."""
    return [uid for entry in read_log(db, session) for uid in entry.liked]


def score(runtime: Runtime, views: Views, caller: Caller, name: str, designs: Sequence[str]) -> list[float]:
    check_count("The number of designs", len(designs), MAX_SCORED)
    session, home = get_session(runtime.db, caller, name)
    stale = runtime.db.smembers(home.key("stale"))
    home_view = views.of(home)
    model = user_model(runtime.binary_db, session, home_view, read_log(runtime.db, session), stale)
    by_catalog: dict[str, dict[int, str]] = defaultdict(dict)
    for place, (catalog_name, uid) in enumerate(map(split_design_name, designs)):
        by_catalog[catalog_name][place] = uid
    chances = np.zeros(len(designs))
    for catalog_name, uids in by_catalog.items():
        catalog = get_catalog(runtime.db, caller.tenant, catalog_name)
        present = read_designs(runtime.db, catalog, list(uids.values()))
        if gone := [place for place, uid in uids.items() if uid not in present]:
            raise not_found("design", designs[gone[0]])
        view = views.of(catalog)
        rows = view.table.rows_of(to_numbers(uids.values()))
        if (rows < 0).any() or home_view.version not in ("", view.version):
            raise Unavailable("NOT_DESCRIBED_YET", "Some of the designs are still being described. Try again shortly.")
        chances[list(uids)] = model.taste.chances(view.table.take(rows))
    return chances.tolist()


def _check_unfinished(session: Session) -> None:
    if session.finished:
        raise WrongState("SESSION_FINISHED", "The session is finished. Start another.")
