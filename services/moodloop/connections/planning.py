"""From a request's options to the terrain that its paths cross, with the checks that every kind of path shares."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from moodloop.connections.curation import pins_and_bans
from moodloop.connections.routes.colors import is_gray
from moodloop.connections.routes.published import dominant_colors
from moodloop.connections.routes.terrain import WAYS, NoPath, Terrain, path_weights
from moodloop.connections.scenes import Scene, shares
from moodloop.likeness.pool import Floats, Rows
from moodloop.runtime import api
from moodloop.runtime.errors import Invalid, WrongState, quoted
from moodloop.v1.paths_pb2 import PathOptions
from moodloop.v1.preference_pb2 import ScoreDesignsRequest

_BANS_IN_THE_WAY = "The banned hops leave no such path. Choose another length or other designs, or lift a ban."


def seed_of(options: PathOptions) -> int:
    return options.seed if options.HasField("seed") else secrets.randbits(32)


def terrain_of(scene: Scene, options: PathOptions, *, published: bool = False) -> Terrain:
    view, by = scene.view, shares(options.by, WAYS, {"look": 1})
    if published and (options.session or list(by) not in (["look"], ["color"])):
        raise Invalid("BAD_METHOD", "A published method goes by look or by color alone, and takes no session.")
    if np.count_nonzero(scene.shown) < 2:
        message = f"A path needs two designs, and {quoted(scene.catalog.name)} has {np.count_nonzero(scene.shown)}."
        raise WrongState("TOO_FEW_DESIGNS", f"{message} Add some.")
    links = pins_and_bans(scene.runtime.db, scene.catalog, view)
    terrain = Terrain(view.table, view.pool, scene.coordinates, path_weights(by), scene.within(options.limits), *links)
    if published and "color" in by:
        is_vivid = view.memo("vivid", lambda: dominant_colors(view.table)[1])
        return replace(terrain, weights={"dominant": 1}, allowed=terrain.allowed & is_vivid)
    if published:
        return replace(terrain, weights=by)
    return replace(terrain, favor=_Taste(scene, options.session)) if options.session else terrain


def check_colors(scene: Scene, terrain: Terrain, rows: Sequence[int]) -> None:
    """Raise if a path by color is to stop at a design that has none."""
    aspects = terrain.table.take(np.array(rows, np.intp), aspects=["palette", "dominant"])
    for row, gray, dominant in zip(rows, is_gray(aspects["palette"]), aspects["dominant"], strict=True):
        if gray and terrain.weights.keys() & {"tone", "dominant"}:
            cause = "is all gray, black or white, so it has no color for a color path. Go by look or by shape"
            raise WrongState("GRAY_OBJECT", f"{_title(scene, row)} {cause}.")
        if "dominant" in terrain.weights and not dominant.any():
            cause = "has no vivid color over a quarter of its center, as the published rule asks"
            raise WrongState("NO_VIVID_COLOR", f"{_title(scene, row)} {cause}. Use the default method.")


def check_room(terrain: Terrain, given: Sequence[int], needed: int) -> None:
    """Raise unless there are `needed` designs, with those that are given."""
    if (room := np.count_nonzero(terrain.without(given).allowed) + len(set(given))) < needed:
        message = f"That takes {needed} different designs, and the catalog has only {room} that can be on this path."
        raise WrongState("TOO_FEW_DESIGNS", f"{message} Ask for a shorter one.")


def check_distinct(rows: Sequence[int]) -> None:
    if len(set(rows)) < len(rows):
        raise Invalid("SAME_DESIGN", "A path cannot lead from a design to the same design. Choose two that differ.")


@contextmanager
def explaining(message: str = _BANS_IN_THE_WAY) -> Iterator[None]:
    try:
        yield
    except NoPath:
        raise WrongState("NO_PATH", message) from None


def _title(scene: Scene, row: int) -> str:
    design = scene.designs([row]).get(row)
    return quoted(design.title or design.name) if design else "The design"


class _Taste:
    """Asks the preference service as the caller, who can therefore use only sessions of their own."""

    def __init__(self, scene: Scene, session: str) -> None:
        self._scene, self._session = scene, session
        self._chances = np.full(len(scene.view.table), np.nan, np.float32)

    def __call__(self, rows: Rows) -> Floats:
        scene = self._scene
        if len(unknown := rows[np.isnan(self._chances[rows])]):
            names = map(scene.catalog.design_name, scene.uids(unknown))
            request = ScoreDesignsRequest(session=self._session, designs=names)
            scores = scene.runtime.peers.call(scene.caller, api.PREFERENCE.methods_by_name["ScoreDesigns"], request)
            self._chances[unknown] = scores.scores
        return self._chances[rows]
