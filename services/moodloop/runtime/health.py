"""Whether a process is alive, and whether it has what it needs, for probes and for load balancing."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import grpc
import prometheus_client
import structlog
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from moodloop.runtime.chores import repeating
from moodloop.runtime.listening import SERVER_OPTIONS, listen, port_in_use
from moodloop.runtime.metrics import READY
from moodloop.runtime.settings import Settings
from moodloop.runtime.status import explain

LIVE = "live"
"""The health service's name for liveness. The empty name is readiness."""

Check = Callable[[], object]
"""Raises when something that the process needs is missing."""

_SERVING, _NOT_SERVING = health_pb2.HealthCheckResponse.SERVING, health_pb2.HealthCheckResponse.NOT_SERVING


class Health:
    def __init__(self) -> None:
        self.servicer = health.HealthServicer()
        self.servicer.set(LIVE, _SERVING)
        self.servicer.set("", _NOT_SERVING)
        self._state = "starting"
        self._changing = threading.Lock()

    @contextmanager
    def watching(self, checks: list[Check]) -> Iterator[None]:
        """Be ready while the checks pass, until the block ends."""

        def look() -> None:
            try:
                for check in checks:
                    check()
            except Exception as error:
                self._become(str(explain(error)))
            else:
                self._become("ready")

        look()
        with repeating(1, look, at_once=False):
            try:
                yield
            finally:
                self._become("stopping")

    def _become(self, state: str) -> None:
        with self._changing:
            if self._state not in (state, "stopping"):
                self._state = state
                structlog.get_logger().info("readiness", state=state)
                READY.set(state == "ready")
                self.servicer.set("", _SERVING if state == "ready" else _NOT_SERVING)


@contextmanager
def monitored(settings: Settings) -> Iterator[Health]:
    """Open the ports for probes and for Prometheus, where the settings name them. Neither speaks TLS."""
    status = Health()
    with ExitStack() as stack:
        if settings.health_port:
            server = grpc.server(ThreadPoolExecutor(2), options=SERVER_OPTIONS)
            health_pb2_grpc.add_HealthServicer_to_server(status.servicer, server)
            listen(server, settings.host, settings.health_port)
            server.start()
            stack.callback(server.stop, None)
        if settings.metrics_port:
            try:
                stack.callback(
                    prometheus_client.start_http_server(settings.metrics_port, settings.host)[0].server_close
                )
            except OSError as error:
                raise port_in_use(settings.metrics_port, error) from None
        yield status
