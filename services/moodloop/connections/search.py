"""Similar designs, and near-duplicates."""

import numpy as np

from moodloop.connections.routes.coordinates import Weights
from moodloop.connections.routes.copies import COMPARED, groups_of, label_copies
from moodloop.connections.routes.matching import Ranking
from moodloop.connections.scenes import Scene, shares
from moodloop.connections.wording import Wording, rank_by
from moodloop.likeness.duplicates import near_duplicates
from moodloop.likeness.pool import Aspects
from moodloop.runtime import api
from moodloop.runtime.catalogs import get_design
from moodloop.runtime.errors import Invalid, WrongState
from moodloop.runtime.library import not_described
from moodloop.runtime.paging import fit_page, page_of_range
from moodloop.v1 import embedding_pb2
from moodloop.v1 import search_pb2 as pb
from moodloop.vectors import to_numbers

MOST_COMPARED_WHOLE = 300_000
_ASPECTS = ("look", "color", "shape", "texture", "text")
_DEFAULT_MIX = {"look": 5, "color": 3, "shape": 2}
_SHOWN_OF_A_GROUP = 50


def search(scene: Scene, request: pb.SearchDesignsRequest, wording: Wording) -> pb.SearchDesignsResponse:
    if not (request.design or request.sha256 or wording or request.limits):
        message = "The search has nothing to look for. Give a design, an image, colors, words or a limit."
        raise Invalid("EMPTY_SEARCH", message)
    view, weights = scene.view, shares(request.by, _ASPECTS, _DEFAULT_MIX)
    example, own_row = _example(scene, request)
    allowed = scene.within(request.limits) & (np.arange(len(view.table)) != own_row)
    if not allowed.any():
        return pb.SearchDesignsResponse(notes=wording.notes)
    if example or wording:
        rows, distances = _ranking(scene, example, weights, wording).best(allowed)
    else:
        rows = np.flatnonzero(allowed)
        distances = np.zeros(len(rows))
    page, token = page_of_range(len(rows), request)
    aspects = view.table.take(rows[page], aspects=COMPARED)
    is_copy = near_duplicates(view.pool, aspects, example).sum(axis=1)
    designs = scene.designs(rows[page])
    matches = {
        place: pb.Match(design=designs[rows[place]], distance=distances[place], near_duplicate=bool(copy))
        for place, copy in zip(page, is_copy, strict=True)
        if rows[place] in designs
    }
    fitting, token = fit_page(list(matches.values()), list(matches), token)
    return pb.SearchDesignsResponse(matches=fitting, next_page_token=token, notes=wording.notes)


def list_near_duplicates(scene: Scene, request: pb.ListNearDuplicatesRequest) -> pb.ListNearDuplicatesResponse:
    view = scene.view
    check_size(scene, "Near-duplicates are listed")
    if not len(view.table):
        return pb.ListNearDuplicatesResponse()
    groups = groups_of(view.memo("copies", lambda: label_copies(view.table, view.pool, scene.coordinates)), scene.shown)
    page, token = page_of_range(len(groups), request)
    shown = [groups[place][:_SHOWN_OF_A_GROUP].tolist() for place in page]
    designs = scene.designs([row for rows in shown for row in rows])
    found = [
        pb.ListNearDuplicatesResponse.Group(
            designs=[designs[row] for row in rows if row in designs], design_count=len(groups[place])
        )
        for place, rows in zip(page, shown, strict=True)
    ]
    fitting, token = fit_page(found, page, token)
    return pb.ListNearDuplicatesResponse(groups=fitting, next_page_token=token)


def check_size(scene: Scene, what: str) -> None:
    if len(scene.view.table) > MOST_COMPARED_WHOLE:
        message = (
            f"{what} in catalogs of up to {MOST_COMPARED_WHOLE:,} designs, and this has {len(scene.view.table):,}."
        )
        raise WrongState("CATALOG_TOO_LARGE", message)


def _ranking(scene: Scene, example: Aspects, weights: Weights, wording: Wording) -> Ranking:
    view = scene.view
    ranking = Ranking(view.table, view.pool, scene.coordinates)
    if example:
        if "text" in weights and "text" not in example.keys() & view.table.take(np.arange(0), aspects=["text"]).keys():
            raise WrongState("TEXT_OFF", "To go by text, the example must be a design of a catalog that has `text`.")
        ranking.like(example, weights)
    rank_by(ranking, wording)
    return ranking


def _example(scene: Scene, request: pb.SearchDesignsRequest) -> tuple[Aspects, int]:
    """Return its aspects, if there is one, and its row in the catalog that is searched, or -1."""
    runtime, own_row = scene.runtime, -1
    if request.design:
        catalog, design = get_design(runtime.db, scene.caller.tenant, request.design)
        is_ours = catalog.uid == scene.catalog.uid
        view = scene.view if is_ours else runtime.views.of(catalog)
        rows = view.table.rows_of(to_numbers([design.uid]))
        if rows[0] < 0:
            raise not_described()
        example = view.table.take(rows, aspects={*COMPARED, *_ASPECTS})
        version, own_row = view.version, rows[0] if is_ours else -1
    elif request.sha256:
        asked = embedding_pb2.DescribeImageRequest(sha256=request.sha256, include_aspects=True)
        found = runtime.peers.call(scene.caller, api.EMBEDDING.methods_by_name["DescribeImage"], asked)
        example = {name: np.array([vector.values], np.float32) for name, vector in found.aspects.items()}
        version = found.aspects_version
    else:
        return {}, -1
    if len(scene.view.table) and version != scene.view.version:
        raise not_described()
    return example, own_row
