"""Paths as messages."""

import itertools
from collections.abc import Sequence

import numpy as np

from moodloop.connections.captions import caption, shared_aspects
from moodloop.connections.curation import pair_of, read_verdicts
from moodloop.connections.routes.copies import COMPARED
from moodloop.connections.routes.terrain import Terrain
from moodloop.connections.scenes import Scene
from moodloop.likeness.distances import typical_distance
from moodloop.likeness.palettes import to_hex
from moodloop.runtime.errors import Unavailable
from moodloop.v1 import paths_pb2 as pb


def path_to_proto(scene: Scene, terrain: Terrain, rows: Sequence[int], seed: int = 0) -> pb.Path:
    designs = scene.designs(rows)
    if len(designs) < len(set(rows)):
        raise Unavailable("DESIGN_DELETED", "A design on the path has just been deleted. Try again.")
    aspects = terrain.table.take(np.array(rows), aspects={*COMPARED, *terrain.weights, "palette", "proportions"})
    steps = {
        name: np.linalg.norm(np.diff(vectors, axis=0), axis=1) / typical_distance(terrain.pool, name)
        for name, vectors in aspects.items()
    }
    pairs = list(itertools.starmap(pair_of, itertools.pairwise(scene.uids(rows))))
    pins = read_verdicts(scene.runtime.db, scene.catalog, pairs)
    path = pb.Path(designs=[designs[row] for row in rows], seed=seed)
    colors = next((aspects[name] for name in ("tone", "dominant") if name in terrain.weights), None)
    if colors is not None:
        path.colors.extend(map(to_hex, colors))
    for place, pair in enumerate(pairs):
        both = np.s_[place : place + 2]
        distances = {name: float(lengths[place]) for name, lengths in steps.items()}
        pin = pins.get(pair)
        ends = {name: vectors[both] for name, vectors in aspects.items()}
        before = path.hops[-1].caption if place else ""
        path.hops.add(
            caption=(pin and pin.caption)
            or caption(terrain.pool, distances, ends, before, by_color=colors is not None),
            curated=bool(pin and not pin.banned),
            shared=shared_aspects(distances),
            distance=sum(weight * distances[name] for name, weight in terrain.weights.items()),
        )
    return path
