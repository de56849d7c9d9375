"""What is derived from a catalog, as the catalog changes and grows."""

from dataclasses import replace

import numpy as np
import pytest

from moodloop.connections.routes.coordinates import Coordinates
from moodloop.connections.routes.copies import groups_of, label_copies
from moodloop.connections.routes.graph import NeighborGraph
from moodloop.connections.routes.matching import Ranking
from moodloop.vectors import VectorTable, indexed, squared_distances
from tests.connections.routes.worlds import pool_of, shard, terrain_of


@pytest.fixture(scope="module")
def tables():
    """A table, and the same with designs added, deleted and given other images."""
    old = shard(2000)
    return VectorTable([old]), VectorTable([old, shard(20, 1, 5000, removed=[3, 4, 5]), shard(2, 2, 10)])


def test_patched_coordinates_keep_their_axes_and_place_every_design(tables):
    before = Coordinates.of(tables[0], pool_of(tables[0]))
    after = before.following(tables[1], pool_of(tables[1]))
    assert after.axes is before.axes
    assert after.points == pytest.approx(before.place(pool_of(tables[1]).aspects), abs=1e-3)


def test_a_patched_graph_is_the_one_that_a_rebuild_gives(tables):
    patched, rebuilt = NeighborGraph.of(tables[0], 8).following(tables[1]), NeighborGraph.of(tables[1], 8)
    assert (np.sort(patched.neighbors) == np.sort(rebuilt.neighbors)).mean() > 0.999


def test_a_large_graph_has_nearly_all_true_neighbors_before_and_after_a_patch():
    old = indexed(shard(13_000))
    table = VectorTable([old, shard(50, 1, 20_000)])
    graph = NeighborGraph.of(VectorTable([old]), 8).following(table)
    looks = table.take(np.arange(len(table)))["look"]
    for rows, least in ((np.arange(100), 0.9), (np.arange(13_000, 13_050), 0.6)):
        exact = squared_distances(looks[rows], looks).argsort(axis=1)[:, 1:9]
        assert np.mean([np.isin(a, b) for a, b in zip(exact, graph.neighbors[rows], strict=True)]) > least


def test_search_finds_the_exact_nearest_within_a_rare_filter_too():
    world = terrain_of(shard(5000))
    looks = world.pool.aspects["look"]
    ranking = Ranking(world.table, world.pool, world.coordinates)
    ranking.like(world.table.take(np.array([7])), {"look": 1})
    exact = np.linalg.norm(looks - looks[7], axis=1).argsort()
    assert ranking.best(world.allowed)[0][:10].tolist() == exact[:10].tolist()
    assert ranking.best(np.arange(5000) % 400 == 0)[0].tolist() == exact[exact % 400 == 0].tolist()


def test_words_rank_by_the_text_aspect():
    designs = shard(50)
    world = terrain_of(replace(designs, aspects={**designs.aspects, "text": np.eye(50, dtype=np.float16)}))
    ranking = Ranking(world.table, world.pool, world.coordinates)
    ranking.worded(np.eye(50)[[9, 4]].T @ [0.8, 0.6])
    assert ranking.best(world.allowed)[0][:2].tolist() == [9, 4]


def test_copies_are_grouped_in_a_catalog_too_large_to_compare_whole():
    designs = shard(2500)
    copies = {name: rows[[5, 5, 9]] for name, rows in designs.aspects.items()}
    world = terrain_of(designs, replace(designs, ids=designs.ids[:3] + 2500, aspects=copies))
    labels = label_copies(world.table, world.pool, world.coordinates)
    assert labels[5] == labels[2500] == labels[2501] != labels[9] == labels[2502]
    only = np.isin(np.arange(2503), [5, 9, 2500, 2501])
    assert [group.tolist() for group in groups_of(labels, only)] == [[5, 2500, 2501]]
