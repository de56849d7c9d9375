"""The gRPC server behind the gateway, for any set of services."""

import errno
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import grpc
import structlog
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from grpc_status import rpc_status

from moodloop.runtime import api
from moodloop.runtime.callers import CALLER
from moodloop.runtime.chores import repeating
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import WrongState
from moodloop.runtime.status import explain, to_status

Context: TypeAlias = grpc.ServicerContext

# gRPC shares a port that is in use unless it is told not to.
SERVER_OPTIONS = [("grpc.so_reuseport", 0)]
_THREADS = 64


@dataclass(frozen=True)
class Service:
    servicers: Mapping[ServiceDescriptor, object]
    chores: Mapping[Callable[[], object], float] = field(default_factory=dict)
    """Each with its period in seconds. A chore only looks for work: it sends a job to do it."""


@contextmanager
def serving(runtime: Runtime, services: Sequence[Service], drain_seconds: int) -> Iterator[int]:
    """Serve until the block ends. Yield the port."""
    server = grpc.server(ThreadPoolExecutor(_THREADS), options=SERVER_OPTIONS)
    servicers = {
        described: servicer for service in services for described, servicer in service.servicers.items()
    }
    for described, servicer in servicers.items():
        handlers = {m.name: _handler(runtime, m, getattr(servicer, m.name)) for m in described.methods}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(described.full_name, handlers)])
    status = health.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(status, server)
    names = [described.full_name for described in servicers]
    reflection.enable_server_reflection([*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
    status.set("", health_pb2.HealthCheckResponse.SERVING)
    port = listen(server, runtime.settings.host, runtime.settings.service_port)
    server.start()
    with ExitStack() as stack:
        stack.callback(lambda: server.stop(drain_seconds).wait())
        stack.enter_context(repeating(1, runtime.jobs.resend_due))
        for service in services:
            for chore, seconds in service.chores.items():
                stack.enter_context(repeating(seconds, chore))
        yield port


def listen(server: grpc.Server | grpc.aio.Server, host: str, port: int) -> int:
    try:
        return server.add_insecure_port(f"[{host}]:{port}" if ":" in host else f"{host}:{port}")
    except RuntimeError:
        raise port_in_use(port) from None


def port_in_use(port: int, cause: OSError | None = None) -> WrongState:
    if cause and cause.errno != errno.EADDRINUSE:
        return WrongState("PORT_REFUSED", f"Port {port} cannot be used: {os.strerror(cause.errno or 0)}.")
    return WrongState("PORT_IN_USE", f"Port {port} is in use. Stop what is using it, or choose another port.")


def _handler(runtime: Runtime, method: MethodDescriptor, behavior: Callable[[Any, Context], Any]) -> Any:
    def handle(request: Any, context: Context) -> Any:
        started = time.perf_counter()
        structlog.contextvars.clear_contextvars()
        structlog.contextvars.bind_contextvars(rpc=method.name)
        try:
            caller = runtime.credentials.check_pass(header(context, "authorization"))
            structlog.contextvars.bind_contextvars(tenant=caller.tenant)
            api.check_role(caller, method)
            CALLER.set(caller)
            return behavior(request, context)
        except grpc.RpcError:
            raise  # The caller hung up in the middle of a stream.
        except Exception as error:
            context.abort_with_status(rpc_status.to_status(to_status(explain(error))))
        finally:
            structlog.get_logger().debug("call", seconds=round(time.perf_counter() - started, 4))

    request, response = api.messages_of(method)
    wrap: Any = (
        grpc.stream_unary_rpc_method_handler
        if method.client_streaming
        else grpc.unary_unary_rpc_method_handler
    )
    return wrap(handle, request.FromString, response.SerializeToString)


def header(context: Any, name: str) -> str:
    return next((value for key, value in context.invocation_metadata() or () if key == name), "")
