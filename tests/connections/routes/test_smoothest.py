import itertools
from dataclasses import replace

import numpy as np
import pytest

from moodloop.connections.routes.colors import differences
from moodloop.connections.routes.graph import NeighborGraph
from moodloop.connections.routes.published import linear_path, shortest_path
from moodloop.connections.routes.smoothest import smoothest_path
from moodloop.connections.routes.terrain import NoPath
from moodloop.connections.routes.wandering import fan, far_from, onward
from tests.connections.routes.worlds import hops, shard, terrain_of, worst_hop


@pytest.fixture(scope="module")
def terrain():
    return terrain_of(shard(1500))


@pytest.mark.parametrize(("size", "length"), [(2, 2), (3, 3), (12, 12), (1500, 2), (1500, 8), (300, 100)])
def test_a_path_has_the_length_asked_for_and_no_repeat(size, length):
    path = smoothest_path(terrain_of(shard(size)), 0, 1, length)
    assert (path[0], path[-1], len(path), len(set(path))) == (0, 1, length, length)


def test_the_worst_hop_is_close_to_the_best_that_trying_everything_finds():
    ratios = []
    for seed in range(8):
        small = replace(terrain_of(shard(12, seed)), weights={"look": 1})
        best = min(worst_hop(small, (0, *middle, 1)) for middle in itertools.permutations(range(2, 12), 3))
        ratios.append(worst_hop(small, smoothest_path(small, 0, 1, 5)) / best)
    assert np.mean(ratios) < 1.02


def test_it_crosses_between_islands_where_the_published_graph_cannot():
    hidden = np.random.default_rng(0).normal(size=(80, 6)) + np.repeat([[0], [30]], 40, axis=0)
    islands = terrain_of(shard(80, hidden=hidden))
    graph = NeighborGraph.of(islands.table, 8)
    with pytest.raises(NoPath):
        shortest_path(islands, 0, 79, graph.neighbors, graph.lengths)
    path = smoothest_path(islands, 0, 79, 8)
    assert len(set(path)) == 8
    assert np.count_nonzero(np.diff(np.array(path) >= 40)) == 1


def test_copies_count_as_repeats_unless_there_is_nothing_else():
    designs = shard(60)
    doubled = terrain_of(designs, replace(designs, ids=designs.ids + 60))
    assert len({row % 60 for row in smoothest_path(doubled, 0, 1, 20)}) == 20
    assert len(set(smoothest_path(doubled, 0, 1, 90))) == 90


def test_a_color_path_takes_even_steps():
    colors = terrain_of(shard(1500), by="color")
    rng, ratios = np.random.default_rng(0), []
    for _ in range(5):
        first = far_from(colors, [], rng)
        path = smoothest_path(colors, first, far_from(colors, [first], rng), 8)
        steps = np.diag(differences(colors.pool.aspects["tone"][path]), 1)
        ratios.append(steps.max() / steps.mean())
    assert np.mean(ratios) < 1.4


def test_a_pin_at_an_end_pulls_a_path_well_out_of_its_way(terrain):
    rng = np.random.default_rng(1)
    for first, last in ((0, 1), (2, 3), (4, 5)):
        far = far_from(terrain, [first, last], rng)
        assert smoothest_path(replace(terrain, pins=np.array([[far, first]])), first, last, 8)[1] == far


def test_a_pin_along_the_way_is_taken_and_one_far_off_is_not(terrain):
    rng, far_taken = np.random.default_rng(2), 0
    for first, last in ((0, 1), (2, 3), (4, 5), (6, 7)):
        usual = smoothest_path(terrain, first, last, 8)
        near = smoothest_path(terrain.without(usual[3:5]), first, last, 8)[3:5]
        assert frozenset(near) in hops(smoothest_path(replace(terrain, pins=np.array([near])), first, last, 8))
        far = [far_from(terrain, usual, rng)]
        far.append(far_from(terrain, usual + far, rng))
        far_taken += frozenset(far) in hops(smoothest_path(replace(terrain, pins=np.array([far])), first, last, 8))
    assert not far_taken


def test_a_chain_of_pins_is_followed_whatever_it_looks_like(terrain):
    chain = [0, 700, 31, 1200, 404, 1]
    assert smoothest_path(replace(terrain, pins=np.array(list(itertools.pairwise(chain)))), 1, 0, 6) == chain[::-1]


@pytest.mark.parametrize("method", ["default", "linear", "shortest"])
def test_bans_hold_in_both_directions(terrain, method):
    by_look, graph = replace(terrain, weights={"look": 1}), NeighborGraph.of(terrain.table, 8)

    def find(over, first, last):
        if method == "shortest":
            return shortest_path(over, first, last, graph.neighbors, graph.lengths)
        return linear_path(over, first, last, 8, 0) if method == "linear" else smoothest_path(over, first, last, 8)

    usual = [hop for hop in hops(find(by_look, 0, 1)) if len(hop) == 2]
    banned = replace(by_look, bans=np.array([sorted(hop) for hop in usual]))
    assert not set(usual) & {*hops(find(banned, 0, 1)), *hops(find(banned, 1, 0))}


def test_a_ban_that_leaves_no_way_is_not_broken(terrain):
    with pytest.raises(NoPath):
        smoothest_path(replace(terrain, bans=np.array([[1, 0]])), 0, 1, 2)


def test_a_taste_draws_paths_to_what_is_liked(terrain):
    def liked_on(over):
        return np.mean([row % 5 == 0 for n in range(4) for row in smoothest_path(over, n, n + 10, 8)[1:-1]])

    assert liked_on(replace(terrain, favor=lambda rows: np.where(rows % 5 == 0, 0.8, 0.05))) > liked_on(terrain) + 0.4


def test_extending_and_fanning_out_can_use_up_a_catalog():
    small, rng = terrain_of(shard(13)), np.random.default_rng(0)
    assert sorted([0, 1, *onward(small, [0, 1], 11, rng)]) == list(range(13))
    assert sorted(row for path in fan(small, 0, 3, 5, rng) for row in path[1:]) == list(range(1, 13))


def test_the_linear_path_takes_the_nearest_design_in_the_chosen_components(terrain):
    looks = terrain.pool.aspects["look"]
    points = looks @ np.linalg.svd(looks - looks.mean(axis=0), full_matrices=False)[2][:3].T
    expected = [np.linalg.norm(points - step, axis=1).argmin() for step in np.linspace(points[0], points[1], 8)]
    assert linear_path(replace(terrain, weights={"look": 1}), 0, 1, 8, 3) == expected
