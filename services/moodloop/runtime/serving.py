"""The gRPC server behind the gateway, for any set of services."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from moodloop.runtime import api, tracing
from moodloop.runtime.callers import CALLER, Caller
from moodloop.runtime.calls import observed
from moodloop.runtime.chores import repeating
from moodloop.runtime.context import Runtime
from moodloop.runtime.health import Check, Health
from moodloop.runtime.listening import SERVER_OPTIONS, listen
from moodloop.runtime.metrics import RPC_SECONDS
from moodloop.runtime.status import Refusal
from moodloop.runtime.streams import Streams
from moodloop.runtime.tls import server_credentials

Context: TypeAlias = grpc.ServicerContext

_THREADS = 64


@dataclass(frozen=True)
class Service:
    servicers: Mapping[ServiceDescriptor, object]
    chores: Mapping[Callable[[], object], float] = field(default_factory=dict)
    """Each with its period in seconds. A chore only looks for work: it sends a job to do it."""
    needs: Sequence[Check] = ()
    """Besides Redis."""


@contextmanager
def serving(runtime: Runtime, services: Sequence[Service], status: Health) -> Iterator[int]:
    """Serve until the block ends, and then let calls finish. Yield the port."""
    settings = runtime.settings
    server = grpc.server(ThreadPoolExecutor(_THREADS), options=SERVER_OPTIONS)
    servicers = {described: servicer for service in services for described, servicer in service.servicers.items()}
    streams = Streams()
    add_services(
        server,
        servicers,
        lambda m: _behavior(runtime, streams, m, getattr(servicers[m.containing_service], m.name)),
        status.servicer,
    )
    tls = server_credentials(settings.service_tls_dir, mutual=True) if settings.service_tls_dir else None
    port = listen(server, settings.host, settings.service_port, tls)
    server.start()
    with ExitStack() as stack:
        stack.callback(lambda: server.stop(settings.drain_seconds).wait())
        stack.enter_context(repeating(1, runtime.jobs.resend_due))
        for service in services:
            for chore, seconds in service.chores.items():
                stack.enter_context(repeating(seconds, chore))
        yield port


def add_services(
    server: Any,
    services: Iterable[ServiceDescriptor],
    behavior: Callable[[MethodDescriptor], Any],
    health_servicer: Any,
) -> None:
    """Add services whose behaviors take and return bytes, with health checks and reflection."""
    names = [health.SERVICE_NAME, reflection.SERVICE_NAME]
    for service in services:
        handlers = {
            method.name: getattr(grpc, f"{api.shape_of(method)}_rpc_method_handler")(behavior(method))
            for method in service.methods
        }
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service.full_name, handlers)])
        names.append(service.full_name)
    health_pb2_grpc.add_HealthServicer_to_server(health_servicer, server)
    reflection.enable_server_reflection(names, server)


def _behavior(
    runtime: Runtime, streams: Streams, method: MethodDescriptor, serve: Callable[[Any, Context], Any]
) -> Any:
    parse = api.messages_of(method)[0].FromString

    @contextmanager
    def admitted(context: Any) -> Iterator[Caller]:
        headers = dict(context.invocation_metadata())
        try:
            with observed(method, headers, RPC_SECONDS):
                caller = runtime.credentials.check_pass(headers.get("authorization", ""))
                tracing.note(tenant=caller.tenant)
                api.check_role(caller, method)
                CALLER.set(caller)
                yield caller
        except Refusal as refusal:
            context.set_trailing_metadata(refusal.trailers)
            context.abort(refusal.code, refusal.status.message)

    def answer(request: Any, context: Any) -> Any:
        with admitted(context):
            return serve(
                map(parse, request) if method.client_streaming else parse(request), context
            ).SerializeToString()

    def stream(request: bytes, context: Any) -> Iterator[bytes]:
        with admitted(context) as caller, streams.place(caller.tenant):
            for response in serve(parse(request), context):
                yield response.SerializeToString()

    stream.experimental_thread_pool = streams.threads  # type: ignore[attr-defined]
    return stream if method.server_streaming else answer
