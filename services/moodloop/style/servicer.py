from collections.abc import Iterator

from google.longrunning.operations_proto_pb2 import Operation

from moodloop.runtime.callers import current_caller, current_tenant
from moodloop.runtime.context import Runtime
from moodloop.runtime.names import id_in
from moodloop.runtime.serving import Context
from moodloop.runtime.streams import pacer
from moodloop.style import runs
from moodloop.style.brushes import find_regions
from moodloop.style.drafts import Drafts
from moodloop.style.progress import updates
from moodloop.v1 import style_pb2 as pb
from moodloop.v1.catalog_pb2 import Design
from moodloop.v1.style_pb2_grpc import StyleServiceServicer


class StyleServicer(StyleServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._drafts = Drafts(runtime)

    def DraftStyle(self, request: pb.DraftStyleRequest, context: Context) -> Design:
        return self._drafts.make(current_caller(), request.styling, context.is_active)

    def StartStyle(self, request: pb.StartStyleRequest, context: Context) -> Operation:
        recipes = runs.one_picture(self._runtime, current_caller(), request.styling)
        return runs.start(self._runtime, current_caller(), "style", recipes, request.request_id)

    def StartFamily(self, request: pb.StartFamilyRequest, context: Context) -> Operation:
        recipes = runs.editions(self._runtime, current_caller(), request.styling, request.count)
        return runs.start(self._runtime, current_caller(), "family", recipes, request.request_id)

    def RemakeStyle(self, request: pb.RemakeStyleRequest, context: Context) -> Operation:
        recipes = runs.same_again(self._runtime, current_caller(), request.design)
        return runs.start(self._runtime, current_caller(), "remake", recipes, request.request_id)

    def WatchStyle(self, request: pb.WatchStyleRequest, context: Context) -> Iterator[pb.StyleUpdate]:
        run = runs.get_run(self._runtime.db, current_tenant(), id_in("operation", request.operation))
        return updates(self._runtime, run, pacer(context))

    def FindRegions(self, request: pb.FindRegionsRequest, context: Context) -> pb.FoundRegions:
        with self._drafts.place(current_tenant()):
            return find_regions(self._runtime, current_tenant(), request)
