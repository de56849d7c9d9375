from moodloop.runtime.context import Runtime
from moodloop.v1.models_pb2_grpc import ModelServiceServicer


class ModelServicer(ModelServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
