from moodloop.runtime.context import Runtime
from moodloop.v1.connections_pb2_grpc import ConnectionServiceServicer


class ConnectionServicer(ConnectionServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
