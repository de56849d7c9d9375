"""Finds, extends and fans out paths."""

import itertools
from collections.abc import Callable
from functools import partial

import numpy as np

from moodloop.connections.messages import path_to_proto
from moodloop.connections.planning import check_colors, check_distinct, check_room, explaining, seed_of, terrain_of
from moodloop.connections.routes import published, wandering
from moodloop.connections.routes.smoothest import smoothest_path
from moodloop.connections.routes.terrain import Terrain
from moodloop.connections.scenes import Scene
from moodloop.connections.search import check_size
from moodloop.runtime.errors import Invalid, check_range
from moodloop.v1 import paths_pb2 as pb

Leg = Callable[[int, int, int, list[int]], list[int]]
"""From the first, the last, the length and the designs to keep off, to the path."""

LONGEST = 100
_Request = pb.FindPathRequest


def find_path(scene: Scene, request: pb.FindPathRequest) -> pb.Path:
    names = [request.first, *([request.via] if request.via or request.random_via else []), request.last]
    length = int(check_range("The length", request.length or 8, len(names), LONGEST))
    check_distinct(given := scene.rows(list(filter(None, names))))
    terrain = terrain_of(scene, request.options, published=bool(request.method))
    check_colors(scene, terrain, given)
    check_room(terrain, given, len(names) if request.method == _Request.METHOD_SHORTEST else length)
    leg = _method(scene, terrain, request)
    rng, known = np.random.default_rng(seed := seed_of(request.options)), iter(tuple(given))
    stops = []
    for name in names:
        if not name:
            given.append(wandering.far_from(terrain, given, rng))
        stops.append(next(known) if name else given[-1])
    path = stops[:1]
    with explaining():
        for (first, last), part in zip(
            itertools.pairwise(stops), wandering.split_length(terrain, stops, length), strict=True
        ):
            path += leg(first, last, part, [row for row in (*path, *stops) if row not in (first, last)])[1:]
    return path_to_proto(scene, terrain, path, seed)


def extend_path(scene: Scene, request: pb.ExtendPathRequest) -> pb.Path:
    check_range("The length of the path so far", len(request.designs), 1, LONGEST - 1)
    count = int(check_range("The number to add", request.count or 4, 1, LONGEST - len(request.designs)))
    path, goal = scene.rows(request.designs), scene.rows([request.last] if request.last else [])
    check_distinct([*set(path), *goal])
    terrain, seed = terrain_of(scene, request.options), seed_of(request.options)
    check_colors(scene, terrain, goal)
    check_room(terrain, path + goal, len(set(path)) + count)
    with explaining():
        if goal:
            path += smoothest_path(terrain, path[-1], goal[0], count + 1, path[:-1])[1:]
        else:
            path += wandering.onward(terrain, path, count, np.random.default_rng(seed))
    return path_to_proto(scene, terrain, path, seed)


def fan_out(scene: Scene, request: pb.FanOutRequest) -> pb.FanOutResponse:
    count = int(check_range("The number of paths", request.count or 4, 1, LONGEST // 2))
    length = int(check_range(f"The length of each of {count} paths", request.length or 6, 2, LONGEST // count))
    [first] = scene.rows([request.first])
    terrain, seed = terrain_of(scene, request.options), seed_of(request.options)
    check_colors(scene, terrain, [first])
    check_room(terrain, [first], 1 + count * (length - 1))
    with explaining():
        paths = wandering.fan(terrain, first, count, length, np.random.default_rng(seed))
    return pb.FanOutResponse(paths=[path_to_proto(scene, terrain, path, seed) for path in paths])


def _method(scene: Scene, terrain: Terrain, request: pb.FindPathRequest) -> Leg:
    if request.dimensions and request.method != _Request.METHOD_LINEAR:
        raise Invalid("BAD_METHOD", "Only the linear method takes a number of dimensions.")
    if request.neighbors and request.method != _Request.METHOD_SHORTEST:
        raise Invalid("BAD_METHOD", "Only the shortest method takes a number of neighbors.")
    if request.method == _Request.METHOD_UNSPECIFIED:
        return partial(smoothest_path, terrain)
    if request.method == _Request.METHOD_LINEAR:
        width = terrain.pool.aspects[min(terrain.weights)].shape[1]
        check_range("The number of dimensions", request.dimensions or width, 1, width)
        return lambda first, last, length, _: published.linear_path(terrain, first, last, length, request.dimensions)
    if request.method != _Request.METHOD_SHORTEST:
        raise Invalid("BAD_METHOD", f"There is no method {request.method}.")
    return partial(
        _shortest, scene, terrain, int(check_range("The number of neighbors", request.neighbors or 8, 1, 32))
    )


def _shortest(scene: Scene, terrain: Terrain, count: int, first: int, last: int, *_: object) -> list[int]:
    check_size(scene, "Shortest paths are found")
    if "dominant" in terrain.weights:
        neighbors, lengths = published.color_neighbors(terrain.table, count)
    else:
        graph = scene.derived.graph(scene.catalog, scene.view, count)
        neighbors, lengths = graph.neighbors, graph.lengths
    cause = f"The graph of each design's {count} nearest neighbors does not connect these designs."
    with explaining(f"{cause} Ask for more neighbors, or use the default method, which crosses any gap."):
        return published.shortest_path(terrain, first, last, neighbors, lengths)
