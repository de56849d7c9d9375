"""Made-up catalogs whose aspects all follow a few hidden numbers."""

import numpy as np

from moodloop.connections.routes.coordinates import Coordinates
from moodloop.connections.routes.terrain import Terrain, path_weights
from moodloop.likeness.pool import Pool
from moodloop.vectors import Shard, VectorTable

WIDTHS = {"look": 96, "color": 24, "shape": 24, "form": 16, "figure": 16, "texture": 12, "proportions": 1}


def shard(size, seed=0, first_id=0, hidden=None, removed=()):
    rng = np.random.default_rng(seed)
    hidden = rng.normal(size=(size, 6)) if hidden is None else hidden
    mixes = np.random.default_rng(0)
    aspects = {name: hidden @ mixes.normal(size=(6, width)) for name, width in WIDTHS.items()}
    aspects = {name: rows + rng.normal(0, 0.1, rows.shape) for name, rows in aspects.items()}
    aspects["tone"] = aspects["dominant"] = [55, 0, 0] + hidden[:, :3] * [12, 20, 20]
    aspects["palette"] = np.column_stack([aspects["tone"], np.ones(size)])
    aspects = {name: rows.astype(np.float16) for name, rows in aspects.items()}
    return Shard(np.arange(first_id, first_id + size, dtype=np.uint64), aspects, np.array(removed, np.uint64))


def pool_of(table):
    return Pool(table.take(np.arange(len(table))))


def terrain_of(*shards, by="look"):
    table = VectorTable(shards)
    pool = pool_of(table)
    return Terrain(table, pool, Coordinates.of(table, pool), path_weights({by: 1}), np.ones(len(table), bool))


def hops(path):
    return [frozenset(path[place : place + 2]) for place in range(len(path) - 1)]


def worst_hop(terrain, path, aspect="look"):
    return np.linalg.norm(np.diff(terrain.pool.aspects[aspect][list(path)], axis=0), axis=1).max()
