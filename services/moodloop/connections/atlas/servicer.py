from collections.abc import Sequence

import numpy as np
from google.longrunning.operations_proto_pb2 import Operation
from msgspec.structs import replace
from numpy.typing import NDArray

from moodloop.connections.atlas.building import latest_work, start_work
from moodloop.connections.atlas.chart import HIGHEST_LEVEL
from moodloop.connections.atlas.shading import shading
from moodloop.connections.atlas.showing import Shown, ShownMaps
from moodloop.likeness.pool import Rows
from moodloop.runtime import api
from moodloop.runtime.callers import current_caller, current_tenant
from moodloop.runtime.catalogs import Catalog, designs_to_proto, get_catalog, read_designs, split_design_name
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Invalid, OverQuota, check_count, quoted
from moodloop.runtime.names import is_id
from moodloop.runtime.serving import Context
from moodloop.v1 import map_pb2 as pb
from moodloop.v1.map_pb2_grpc import MapServiceServicer
from moodloop.v1.preference_pb2 import ScoreDesignsRequest
from moodloop.vectors import to_numbers, to_uid

_MOST_PLACES = 1024
_SCORE = api.PREFERENCE.methods_by_name["ScoreDesigns"]


class MapServicer(MapServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._maps = ShownMaps(runtime)

    def GetMap(self, request: pb.GetMapRequest, context: Context) -> pb.Map:
        catalog = self._catalog(request.catalog)
        # In this order, work that ends in between is not started again.
        work, shown = latest_work(self._runtime, catalog), self._maps.of(catalog)
        try:
            work = work or (start_work(self._runtime, catalog, afresh=False) if shown.waiting else None)
        except OverQuota:
            if not shown.layout:
                raise
        columns, rows = shown.chart.layout.size.tolist()
        return pb.Map(
            catalog=catalog.name,
            layout=shown.layout,
            revision=shown.revision,
            columns=columns,
            rows=rows,
            design_count=len(shown.chart.layout),
            added_count=shown.added,
            waiting_count=shown.waiting,
            operation=work,
            overview=b"" if request.known_revision == shown.revision else shown.chart.overview,
            overview_level=shown.chart.overview_level,
        )

    def LayOutMap(self, request: pb.LayOutMapRequest, context: Context) -> Operation:
        return start_work(self._runtime, self._catalog(request.catalog), afresh=True, request_id=request.request_id)

    def GetMapRegion(self, request: pb.GetMapRegionRequest, context: Context) -> pb.MapPlaces:
        catalog = self._catalog(request.catalog)
        check_count("The level", request.level, HIGHEST_LEVEL)
        for what, count in (("columns", request.columns), ("rows", request.rows)):
            check_count(f"The number of {what}", count, _MOST_PLACES)
        check_count("The number of squares", request.columns * request.rows, _MOST_PLACES)
        shown = self._maps.of(catalog)
        leaders, counts = shown.chart.region(request.level, request.column, request.row, request.columns, request.rows)
        return self._places(catalog, shown, leaders, counts)

    def LocateDesigns(self, request: pb.LocateDesignsRequest, context: Context) -> pb.MapPlaces:
        catalog = self._catalog(request.catalog)
        check_count("The number of designs", len(request.designs), _MOST_PLACES)
        uids = [_uid_in(catalog, name) for name in request.designs]
        shown = self._maps.of(catalog)
        found = shown.chart.find(to_numbers(filter(is_id, uids)))
        return self._places(catalog, shown, found, np.ones_like(found))

    def ShadeMap(self, request: pb.ShadeMapRequest, context: Context) -> pb.MapShading:
        catalog = self._catalog(request.catalog)

        def score(ids: NDArray[np.uint64]) -> Sequence[float]:
            asked = ScoreDesignsRequest(session=request.session, designs=[catalog.design_name(to_uid(n)) for n in ids])
            return self._runtime.peers.call(current_caller(), _SCORE, asked).scores

        return shading(self._maps.of(catalog).chart, score)

    def _catalog(self, name: str) -> Catalog:
        return get_catalog(self._runtime.db, current_tenant(), name)

    def _places(self, catalog: Catalog, shown: Shown, chosen: Rows, counts: Rows) -> pb.MapPlaces:
        db, part = self._runtime.db, shown.chart.layout[chosen]
        uids = [to_uid(number) for number in part.ids]
        found = read_designs(db, catalog, uids)
        # With their attributes, a thousand designs could pass the limit on a message.
        bare = [replace(design, attributes={}) for design in found.values()]
        designs = dict(zip(found, designs_to_proto(db, self._runtime.image_urls, catalog, bare), strict=True))
        places = (
            pb.MapPlace(design=designs[uid], column=column, row=row, count=count)
            for uid, (column, row), count in zip(uids, part.cells.tolist(), counts.tolist(), strict=True)
            if uid in designs
        )
        return pb.MapPlaces(places=places, revision=shown.revision)


def _uid_in(catalog: Catalog, name: str) -> str:
    holder, uid = split_design_name(name)
    if holder != catalog.name:
        raise Invalid("OTHER_CATALOG", f"{quoted(name)} is not in {quoted(catalog.name)}, so it is not on its map.")
    return uid
