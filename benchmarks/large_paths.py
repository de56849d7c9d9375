"""Paths, search and the live graph in a large catalog. `benchmarks.paths` runs this."""

import time

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from benchmarks.large_catalogs import grown
from moodloop.connections.routes.coordinates import Coordinates
from moodloop.connections.routes.graph import NeighborGraph
from moodloop.likeness.distances import distance
from moodloop.runtime.vector_sets import open_shards
from moodloop.vectors import Shard, VectorTable, indexed, to_uid

TRIES = 30
MIXES = ({"look": 1}, {"color": 1}, {"shape": 1}, {"look": 5, "color": 3, "shape": 2})


def measure_large(client, runtime, source, size):
    catalog, _ = grown(runtime, source, size, blend=0.5)
    view = runtime.views.of(catalog)
    pairs = np.random.default_rng(0).choice(len(view.table), (TRIES, 2), replace=False)

    def name(row):
        return catalog.design_name(to_uid(view.table.ids[row]))

    print(f"At {len(view.table):,} designs:")
    graph = time_upkeep(view, open_shards(runtime.objects, view.files))
    starts = np.arange(0, graph.lengths.size + 1, 8, dtype=np.int32)
    edges = csr_array((graph.lengths.ravel().astype(float), graph.neighbors.ravel(), starts))
    edges = edges.maximum(edges.T)
    print(f"the published graph's largest piece has {np.bincount(connected_components(edges)[1]).max():,} designs")
    client.path(*map(name, pairs[0]))
    ours, theirs = np.median(
        [(timed(client.path, name(a), name(b))[1], timed(dijkstra, edges, True, a, True)[1]) for a, b in pairs], axis=0
    )
    print(f"a path takes {1000 * ours:.0f} ms: {ours / theirs:.2f}x Dijkstra alone ({1000 * theirs:.0f} ms)")
    everything, examples = view.table.take(np.arange(len(view.table))), view.table.take(pairs[:, 0])
    for mix in MIXES:
        squares = sum(weight * distance(view.pool, n, examples, everything) ** 2 for n, weight in mix.items())
        searches = [timed(client.search, catalog.name, name(row), by=mix, count=10) for row in pairs[:, 0]]
        recall = np.mean(
            [
                np.isin([match.design.name for match in matches], list(map(name, exact[:11])))
                for (matches, _), exact in zip(searches, squares.argsort(axis=1), strict=True)
            ]
        )
        seconds = np.median([seconds for _, seconds in searches])
        print(f"a search by {' and '.join(mix)} finds {recall:.1%} of the exact top 10 in {1000 * seconds:.0f} ms")


def time_upkeep(view, shards):
    """Time all that follows from the designs' vectors, in this process. Describing their images is left out."""
    whole, pool = view.table.merged(), view.pool
    fresh = {name: rows[:100] + np.float16(0.1) * (rows[100:200] - rows[:100]) for name, rows in whole.aspects.items()}
    added = Shard(whole.ids[:100] + np.uint64(1), fresh, whole.ids[:0])

    def build():
        table = VectorTable([indexed(whole)])
        return Coordinates.of(table, pool), NeighborGraph.of(table, 8)

    def patch():
        table = VectorTable([*shards, indexed(added)])
        return coordinates.following(table, pool), graph.following(table)

    (coordinates, graph), building = timed(build, clock=time.process_time)
    patching = np.median([timed(patch, clock=time.process_time)[1] for _ in range(3)])
    print(f"adding 100 takes {patching:.2f} s of CPU: {patching / building:.1%} of building ({building:.1f} s)")
    return graph


def timed(call, *arguments, clock=time.perf_counter, **options):
    started = clock()
    return call(*arguments, **options), clock() - started
