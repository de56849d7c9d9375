from collections.abc import Iterator
from functools import partial

from google.protobuf.empty_pb2 import Empty

from moodloop.connections import curation, paths, search
from moodloop.connections.derived import Derived
from moodloop.connections.importing import read_connections
from moodloop.connections.scenes import Scene, catalog_of, existing_uids
from moodloop.connections.walks import wander
from moodloop.connections.wording import read_wording
from moodloop.runtime.attributes import every_design
from moodloop.runtime.callers import current_caller, current_tenant
from moodloop.runtime.catalogs import Catalog, designs_to_proto, get_design, read_designs, withheld_key
from moodloop.runtime.context import Runtime
from moodloop.runtime.paging import fit_page, page_of
from moodloop.runtime.serving import Context
from moodloop.runtime.streams import pacer
from moodloop.runtime.tables import uploaded_table
from moodloop.v1 import curation_pb2 as pb
from moodloop.v1 import paths_pb2, search_pb2
from moodloop.v1.connections_pb2_grpc import ConnectionServiceServicer

_NOTES_SHOWN = 100


class ConnectionServicer(ConnectionServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._db, self._derived = runtime, runtime.db, Derived()

    def SearchDesigns(
        self, request: search_pb2.SearchDesignsRequest, context: Context
    ) -> search_pb2.SearchDesignsResponse:
        catalog = self._catalog(request.catalog, request.design)
        wording = read_wording(self._runtime, current_caller(), catalog, request)
        return search.search(self._scene(catalog.name), request, wording)

    def ListNearDuplicates(
        self, request: search_pb2.ListNearDuplicatesRequest, context: Context
    ) -> search_pb2.ListNearDuplicatesResponse:
        return search.list_near_duplicates(self._scene(request.catalog), request)

    def FindPath(self, request: paths_pb2.FindPathRequest, context: Context) -> paths_pb2.Path:
        return paths.find_path(self._scene(request.catalog, request.first, request.last, request.via), request)

    def ExtendPath(self, request: paths_pb2.ExtendPathRequest, context: Context) -> paths_pb2.Path:
        return paths.extend_path(self._scene("", *request.designs[:1]), request)

    def FanOut(self, request: paths_pb2.FanOutRequest, context: Context) -> paths_pb2.FanOutResponse:
        return paths.fan_out(self._scene("", request.first), request)

    def Wander(self, request: paths_pb2.WanderRequest, context: Context) -> Iterator[paths_pb2.WanderStep]:
        return wander(partial(self._scene, request.catalog, request.first), request, pacer(context))

    def SetConnection(self, request: pb.SetConnectionRequest, context: Context) -> pb.Connection:
        asked = request.connection
        catalog, (first, second) = self._ends(asked.first, asked.second)
        pair, verdict = curation.checked(first, second, curation.Verdict(asked.caption, asked.banned))
        curation.set_connections(self._db, catalog, {pair: verdict})
        return asked

    def DeleteConnection(self, request: pb.DeleteConnectionRequest, context: Context) -> Empty:
        catalog, uids = self._ends(request.first, request.second)
        curation.delete_connection(self._db, catalog, curation.pair_of(*uids))
        return Empty()

    def ListConnections(self, request: pb.ListConnectionsRequest, context: Context) -> pb.ListConnectionsResponse:
        catalog = self._catalog(request.catalog, request.design)
        uid = request.design and existing_uids(self._runtime, catalog, [request.design])[0]
        verdicts, token = curation.list_connections(self._db, catalog, uid, request)
        found = []
        for pair, verdict in verdicts.items():
            first, second = map(catalog.design_name, pair.split())
            found.append(pb.Connection(first=first, second=second, caption=verdict.caption, banned=verdict.banned))
        fitting, token = fit_page(found, list(verdicts), token)
        return pb.ListConnectionsResponse(connections=fitting, next_page_token=token)

    def ImportConnections(self, request: pb.ImportConnectionsRequest, context: Context) -> pb.ImportConnectionsResponse:
        catalog = self._catalog(request.catalog)
        data = uploaded_table(self._runtime.objects, catalog.tenant, request.sha256)
        designs = {design.uid: design for design in every_design(self._db, catalog)}
        verdicts, notes = read_connections(
            data, catalog, designs.values(), partial(curation.read_verdicts, self._db, catalog)
        )
        curation.set_connections(self._db, catalog, verdicts)
        bans = sum(verdict.banned for verdict in verdicts.values())
        return pb.ImportConnectionsResponse(
            pinned_count=len(verdicts) - bans, banned_count=bans, notes=notes[:_NOTES_SHOWN], note_count=len(notes)
        )

    def SetWithheld(self, request: pb.SetWithheldRequest, context: Context) -> Empty:
        catalog, design = get_design(self._db, current_tenant(), request.design)
        curation.set_withheld(self._db, catalog, design.uid, request.withheld)
        return Empty()

    def ListWithheld(self, request: pb.ListWithheldRequest, context: Context) -> pb.ListWithheldResponse:
        catalog = self._catalog(request.catalog)
        uids, token = page_of(self._db.smembers(withheld_key(catalog)), request)
        found = read_designs(self._db, catalog, uids)
        designs = designs_to_proto(self._db, self._runtime.image_urls, catalog, list(found.values()))
        fitting, token = fit_page(designs, list(found), token)
        return pb.ListWithheldResponse(designs=fitting, next_page_token=token)

    def _catalog(self, catalog: str, *designs: str) -> Catalog:
        return catalog_of(self._runtime, current_tenant(), catalog, designs)

    def _scene(self, catalog: str, *designs: str) -> Scene:
        return Scene(self._runtime, self._derived, current_caller(), self._catalog(catalog, *designs))

    def _ends(self, first: str, second: str) -> tuple[Catalog, list[str]]:
        catalog = self._catalog("", first, second)
        return catalog, existing_uids(self._runtime, catalog, [first, second])
