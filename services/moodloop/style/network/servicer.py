from google.longrunning.operations_proto_pb2 import Operation

from moodloop.runtime.callers import current_tenant
from moodloop.runtime.catalogs import get_catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.serving import Context
from moodloop.style.network.starting import start_style_training
from moodloop.v1.style_networks_pb2 import TrainStyleNetworkRequest
from moodloop.v1.style_networks_pb2_grpc import StyleNetworkServiceServicer


class StyleNetworkServicer(StyleNetworkServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def TrainStyleNetwork(self, request: TrainStyleNetworkRequest, context: Context) -> Operation:
        catalog = get_catalog(self._runtime.db, current_tenant(), request.catalog)
        return self._runtime.operations.get(catalog.tenant, start_style_training(self._runtime, catalog, request))
