from moodloop.runtime.context import Runtime
from moodloop.v1.map_pb2_grpc import MapServiceServicer


class MapServicer(MapServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
