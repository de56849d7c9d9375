"""The client's calls about the map."""

import time
import uuid
from collections.abc import Iterable
from functools import partial

from moodloop.client.catalogs import CatalogCalls
from moodloop.client.connection import qualified
from moodloop.client.errors import from_status
from moodloop.client.operations import Progress, follow
from moodloop.client.patience import patiently
from moodloop.v1 import map_pb2 as pb
from moodloop.v1.operations_pb2 import OperationMetadata

_AT_ONCE = 1024
_STEP = "Laying out the map"


class MapCalls(CatalogCalls):
    def get_map(self, catalog: str, *, wait: bool = True, progress: Progress | None = None) -> pb.Map:
        """Return a catalog's map once every design has a cell or, without `wait`, as it stands."""
        request = pb.GetMapRequest(catalog=qualified("catalogs", catalog))
        # This asks for the map, and not for the operation, which a read-only key may not follow.
        while (found := patiently(partial(self.call, self.maps.GetMap, request))).waiting_count and wait:
            if found.operation.HasField("error"):
                raise from_status(found.operation.error)
            if not found.HasField("operation"):
                break
            if progress:
                state = OperationMetadata.FromString(found.operation.metadata.value)
                progress(state.waiting_for or _STEP, state.completed, state.total)
            time.sleep(0.1)
        return found

    def lay_out_map(self, catalog: str, *, progress: Progress | None = None) -> pb.Map:
        """Lay the whole catalog out again, which moves every design."""
        request = pb.LayOutMapRequest(catalog=qualified("catalogs", catalog), request_id=str(uuid.uuid4()))
        follow(self, self.call(self.maps.LayOutMap, request), _STEP, progress)
        return self.get_map(catalog, progress=progress)

    def map_places(self, catalog: str, level: int = 0) -> list[pb.MapPlace]:
        """Return the design that stands for each square of 2^level cells a side. At level 0 that is every design."""
        whole, side = self.get_map(catalog), 32
        requests = (
            pb.GetMapRegionRequest(catalog=whole.catalog, level=level, column=column, row=row, columns=side, rows=side)
            for row in range(0, int(whole.rows / 2**level) + 1, side)
            for column in range(0, int(whole.columns / 2**level) + 1, side)
        )
        regions = (patiently(partial(self.call, self.maps.GetMapRegion, request)) for request in requests)
        return [place for region in regions for place in region.places]

    def locate(self, catalog: str, designs: Iterable[str]) -> list[pb.MapPlace]:
        """Return the places of those of the designs that are on the map, in order."""
        names, name = list(designs), self.get_map(catalog).catalog
        parts = (names[start : start + _AT_ONCE] for start in range(0, len(names), _AT_ONCE))
        requests = (pb.LocateDesignsRequest(catalog=name, designs=part) for part in parts)
        return [place for request in requests for place in self.call(self.maps.LocateDesigns, request).places]

    def shade_map(self, catalog: str, session: str) -> pb.MapShading:
        request = pb.ShadeMapRequest(catalog=self.get_map(catalog).catalog, session=qualified("sessions", session))
        return self.call(self.maps.ShadeMap, request)
