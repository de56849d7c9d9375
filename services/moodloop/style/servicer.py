from moodloop.runtime.context import Runtime
from moodloop.v1.style_pb2_grpc import StyleServiceServicer


class StyleServicer(StyleServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
