import numpy as np
import pytest
from scipy.spatial import KDTree

from moodloop.connections.atlas.chart import Chart
from moodloop.connections.atlas.features import Features
from moodloop.connections.atlas.grid import to_cells
from moodloop.connections.atlas.growth import extended
from moodloop.connections.atlas.layout import Layout
from moodloop.connections.atlas.projection import project
from moodloop.vectors import Shard, VectorTable

WIDTHS = {"look": 24, "color": 12, "shape": 12, "tone": 3}
KINDS = 8


def shard(kinds, first=0, noise=0.4, encoder=0):
    """Designs of some kinds, each scattered about its own center. A design's kind is its id modulo KINDS."""
    kinds, rng, centers = np.array(kinds, int), np.random.default_rng(first), np.random.default_rng(100 + encoder)
    ids = (KINDS * (first + np.arange(len(kinds))) + kinds).astype(np.uint64)
    aspects = {
        n: centers.normal(size=(KINDS, w))[kinds] + rng.normal(0, noise, (len(kinds), w)) for n, w in WIDTHS.items()
    }
    return Shard(ids, aspects, ids[:0])


def cells_of(layout):
    found = dict(zip(layout.ids.tolist(), map(tuple, layout.cells.tolist()), strict=True))
    assert len(set(found.values())) == len(layout)
    assert (layout.cells >= 0).all()
    return found


def among_their_kind(layout, start=0):
    """Return the share of the four nearest cells that hold the same kind."""
    around = KDTree(layout.cells).query(layout.cells[start:], 5)[1][:, 1:]
    return np.mean(layout.ids[around] % KINDS == layout.ids[start:, None] % KINDS)


def grow(layout, *shards):
    grown = extended(layout, table := VectorTable(shards))
    assert sorted(grown.ids) == sorted(table.ids)
    assert cells_of(layout).items() <= cells_of(grown).items()
    return grown


BASE = shard(list(range(5)) * 100)


@pytest.fixture(scope="module")
def base():
    return grow(Layout.empty(), BASE)


def test_designs_lie_among_their_kind(base):
    assert among_their_kind(base) > 0.93


def test_the_same_designs_give_the_same_map(base):
    assert cells_of(grow(Layout.empty(), BASE)) == cells_of(base)


@pytest.mark.parametrize("noise", [0, 0.4])
@pytest.mark.parametrize("count", [0, 1, 2, 3, 7, 8, 9, 40])
def test_a_few_designs_sit_together_even_if_they_are_identical(count, noise):
    assert grow(Layout.empty(), shard([0] * count, noise=noise)).size.prod() <= 2 * count


def test_newcomers_join_their_kind(base):
    assert among_their_kind(grow(base, BASE, shard(list(range(5)) * 8, 1000)), len(base)) > 0.85


def test_newcomers_join_their_kind_after_a_change_of_encoder(base):
    again = shard(list(range(5)) * 108, encoder=1)
    assert among_their_kind(grow(base, again), len(base)) > 0.85


def test_a_new_kind_becomes_an_island(base):
    grown = grow(base, BASE, shard([6] * 60, 1000))
    assert among_their_kind(grown, len(base)) == 1
    assert (grown.cells[len(base) :] > base.size).any(axis=1).all()


def test_a_crowd_added_to_three_designs_is_arranged_as_a_whole():
    few = shard([0, 1, 2], 1000)
    assert among_their_kind(grow(grow(Layout.empty(), few), few, BASE), 3) > 0.93


def test_a_map_can_grow_one_design_at_a_time():
    layout, shards = Layout.empty(), []
    for number in range(60):
        shards.append(shard([number % 2], number))
        layout = grow(layout, *shards)
    assert layout.size.prod() < 3 * 60


def test_a_deleted_design_frees_its_cell_and_moves_no_other(base):
    smaller = extended(base, VectorTable([BASE, Shard(base.ids[:0], {}, base.ids[:50])]))
    assert cells_of(smaller) == cells_of(base[np.arange(50, len(base))])


def test_designs_beyond_the_landmarks_follow_their_neighbors():
    table, told = VectorTable([shard(list(range(5)) * 600)]), []
    points, _ = project(Features(table), np.arange(len(table)), told.append, landmarks=200)
    assert among_their_kind(Layout(table.ids, to_cells(points), np.zeros((len(table), 3), np.uint8))) > 0.95
    assert told == sorted(told)
    assert told[-1] == pytest.approx(1)


def test_progress_can_stop_the_work():
    def stop(done):
        raise InterruptedError(done)

    with pytest.raises(InterruptedError) as raised:
        extended(Layout.empty(), VectorTable([BASE]), stop)
    assert raised.value.args[0] < 0.1


def test_a_squares_leader_also_leads_below_and_is_not_displaced_by_newcomers(base):
    def leaders(layout, level):
        places, counts = Chart(layout).region(level, -5, -5, 500, 500)
        assert counts.sum() == len(layout)
        return set(layout.ids[places].tolist())

    grown = grow(base, BASE, shard([0, 1] * 20, 1000))
    for level in range(1, 7):
        assert leaders(base, level) <= leaders(base, level - 1) & leaders(grown, level)


def test_a_layout_of_another_format_is_refused(base, monkeypatch):
    stored = base.to_bytes()
    assert cells_of(Layout.from_bytes(stored)) == cells_of(base)
    monkeypatch.setattr("moodloop.connections.atlas.layout.FORMAT", 2)
    with pytest.raises(ValueError, match="has format 1"):
        Layout.from_bytes(stored)
