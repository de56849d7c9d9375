"""A catalog that is too large to be held whole, of perturbed copies of the bottles."""

import os
from unittest import mock

import pytest

from benchmarks.large_catalogs import grown
from moodloop.runtime.catalogs import get_catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.settings import Settings
from moodloop.vectors import to_uid
from tests.end_to_end.bottles import attribute, names, share
from tests.stacks.base import eventually

LARGE = "small-as-30000"


@pytest.fixture(scope="module")
def large(split_stack, bottle_folder, tmp_path_factory):
    """Return a client, and the lowest id that is outside the catalog's sample."""
    client = split_stack.new_tenant()
    client.ingest(bottle_folder, "small")
    with mock.patch.dict(os.environ, split_stack.env):
        runtime = Runtime(Settings(cache_dir=tmp_path_factory.mktemp("cache")))
    source = get_catalog(runtime.db, runtime.db.hget("tenant-names", client.whoami().tenant), "catalogs/small")
    # With less noise, the copies of a bottle would be near-duplicates and could not fill a round.
    grown(runtime, source, 30_000, noise=0.4)
    return client, to_uid(2**64 // 3)


def test_rounds_learn_and_reach_beyond_the_sample(large):
    client, beyond = large
    session, shown = client.start_session(LARGE, seed=1), []
    for _ in range(4):
        shown += (last := session.propose(18))
        session.feedback(p for p in last if p.details.attributes["color"] == "green")
    assert len(set(names(shown))) == 72 and share(last, color="green") >= 0.7
    assert sum(name[-16:] > beyond for name in names(shown)) >= 10
    assert session.round.remaining == 30_000 - 72


def test_narrow_limits_and_locks_still_fill_rounds(large):
    client, _ = large
    session = client.start_session(LARGE, seed=1)
    session.filter({"color": "yellow", "material": "glass"}, scorers={"width": (0.5, None)})
    shown = session.propose(18)
    assert len(shown) == 18 and set(attribute(shown, "color")) == {"yellow"}
    assert all(p.scores["scorers/width"] >= 0.5 for p in shown)
    session.filter()
    # Yellows are a few in a hundred, and some in glass are nearly white, so no single one is a fair trial.
    shares = []
    for proposal in shown:
        session.lock(color=proposal)
        shares.append(share(session.propose(18), color="yellow"))
    assert sum(shares) / len(shares) >= 0.5


def test_a_new_design_joins_and_a_deleted_one_leaves(large, photos):
    client, _ = large
    session = client.start_session(LARGE, seed=1)
    gone = session.propose(18)[0].design
    client.delete_design(gone)
    assert gone not in names(refilled := session.propose(18)) and len(refilled) == 18
    added = client.create_design(LARGE, photos([0]) / "0.jpg", attributes={"line": "new"}).name
    eventually(lambda: client.get_design(added).ready)
    session.filter({"line": "new"})
    assert names(session.propose(18)) == [added]
