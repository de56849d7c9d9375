"""The endless walk. All that it needs to go on is in its token, so any replica can take it up."""

import base64
from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec
import numpy as np

from moodloop.connections.messages import path_to_proto
from moodloop.connections.planning import check_colors, check_room, explaining, seed_of, terrain_of
from moodloop.connections.routes.terrain import NoPath, Terrain, partners
from moodloop.connections.routes.wandering import far_from, next_leg
from moodloop.connections.scenes import Scene
from moodloop.runtime.database import Record
from moodloop.runtime.errors import Invalid, check_range
from moodloop.v1 import paths_pb2 as pb

_REMEMBERED = 200
_LONGEST_TOKEN = 4000


class Walk(Record, frozen=True):
    seed: int
    number: int = 0
    """Of the next step."""
    behind: tuple[int, ...] = ()
    ahead: tuple[int, ...] = ()
    """Both are designs' ids, in the order of the walk."""
    format: int = 1


def wander(
    open_scene: Callable[[], Scene], request: pb.WanderRequest, wait: Callable[[float], bool]
) -> Iterator[pb.WanderStep]:
    """Each step looks at the catalog afresh, so the walk follows what is added, deleted, withheld and banned."""
    seconds = check_range("The number of seconds between steps", request.seconds or 4, 0.1, 600)
    walk = _from_token(request.resume_token) if request.resume_token else Walk(seed_of(request.options))
    while True:
        walk, step = _step(open_scene(), request, walk)
        yield step
        if not wait(seconds):
            return


def _step(scene: Scene, request: pb.WanderRequest, walk: Walk) -> tuple[Walk, pb.WanderStep]:
    terrain, rng = terrain_of(scene, request.options), np.random.default_rng([walk.seed, walk.number])
    ids = terrain.table.ids
    behind, ahead = (terrain.table.rows_of(np.array(part, np.uint64)).tolist() for part in (walk.behind, walk.ahead))
    here = [row for row in behind[-1:] if row >= 0 and scene.shown[row]]
    behind = [row for row in behind if row >= 0][-max(int(terrain.allowed.sum()) // 2, 1) :]
    check_room(terrain, here, 2)
    if request.first and not walk.number:
        check_colors(scene, terrain, ahead := scene.rows([request.first]))
    elif not here:
        ahead = [far_from(terrain.without(behind), [], rng)]
    elif not ahead or ahead[0] < 0 or not terrain.allowed[ahead[0]] or ahead[0] in partners(terrain.bans, here):
        with explaining("Every hop from the walk's last design is banned. Start it again, or lift a ban."):
            ahead = _leg(terrain, behind, rng)
    path = path_to_proto(scene, terrain, [*here, ahead[0]])
    onward = ahead[1 : ahead.index(-1) if -1 in ahead else None]
    after = Walk(
        walk.seed, walk.number + 1, tuple(ids[[*behind, ahead[0]][-_REMEMBERED:]].tolist()), tuple(ids[onward].tolist())
    )
    hop = path.hops[0] if here else None
    return after, pb.WanderStep(design=path.designs[-1], hop=hop, number=walk.number, resume_token=_token(after))


def _leg(terrain: Terrain, behind: list[int], rng: np.random.Generator) -> list[int]:
    with suppress(NoPath):
        return next_leg(terrain, behind, rng)
    # In a small catalog, bans may leave only the way back.
    return next_leg(terrain, behind[-1:], rng)


def _token(walk: Walk) -> str:
    return base64.urlsafe_b64encode(msgspec.msgpack.encode(msgspec.structs.astuple(walk))).decode()


def _from_token(token: str) -> Walk:
    with suppress(ValueError, TypeError, msgspec.DecodeError):
        stored = base64.urlsafe_b64decode(token) if len(token) <= _LONGEST_TOKEN else b""
        walk = Walk(*msgspec.msgpack.decode(stored, type=tuple[int, int, tuple[int, ...], tuple[int, ...], int]))
        if walk.format == 1 and min(walk.seed, walk.number, *walk.behind, *walk.ahead) >= 0 and walk.number < 2**62:
            return walk
    raise Invalid("BAD_RESUME_TOKEN", "The resume token is not one that a walk gave out. Start again without it.")
