"""Connect and gRPC-Web, which browsers can speak."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

from connectrpc.code import Code
from connectrpc.compat import google_protobuf_codecs
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.descriptor import MethodDescriptor
from protobuf import wkt

from moodloop.gateway.forwarder import Forwarder
from moodloop.runtime import api
from moodloop.runtime.errors import Unavailable
from moodloop.runtime.status import Refusal, to_status


class ConnectApplication(ConnectASGIApplication[Forwarder]):
    def __init__(self, forwarder: Forwarder) -> None:
        endpoints = {api.path_of(method): _endpoint(forwarder, method) for method in api.METHODS}
        super().__init__(service=forwarder, endpoints=lambda _: endpoints, codecs=google_protobuf_codecs())

    @property
    def path(self) -> str:
        return "/"


def connect_code(refusal: Refusal) -> Code:
    return Code[refusal.code.name.replace("CANCELLED", "CANCELED")]


def _endpoint(forwarder: Forwarder, method: MethodDescriptor) -> Any:
    request_type, response_type = api.messages_of(method)

    async def serialized(requests: AsyncIterator[Any]) -> AsyncIterator[bytes]:
        async for request in requests:
            yield request.SerializeToString()

    async def handle(request: Any, context: RequestContext[Any, Any]) -> Any:
        body = serialized(request) if method.client_streaming else request.SerializeToString()
        with _refusing(forwarder):
            return response_type.FromString(
                await forwarder.call(method, context.request_headers, body, _timeout(context))
            )

    async def stream(request: Any, context: RequestContext[Any, Any]) -> AsyncIterator[Any]:
        responses = forwarder.stream(method, context.request_headers, request.SerializeToString(), _timeout(context))
        with _refusing(forwarder):
            async with aclosing(responses):
                async for response in responses:
                    yield response_type.FromString(response)

    kind = "client_stream" if method.client_streaming else "server_stream" if method.server_streaming else "unary"
    info: MethodInfo[Any, Any] = MethodInfo(
        name=method.name,
        service_name=method.containing_service.full_name,
        input=request_type,
        output=response_type,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType[kind.upper()],
    )
    return getattr(Endpoint, kind)(info, stream if method.server_streaming else handle)


def _timeout(context: RequestContext[Any, Any]) -> float | None:
    return None if context.timeout_ms is None else context.timeout_ms / 1000


@contextmanager
def _refusing(forwarder: Forwarder) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise _to_connect(refusal) from None
    except asyncio.CancelledError:
        # Uvicorn cancels what outlasts the drain. CANCELED would tell the caller not to try again.
        if not forwarder.is_stopping:
            raise
        error = Unavailable("SHUTTING_DOWN", "The gateway is shutting down. Try again shortly.")
        raise _to_connect(Refusal(to_status(error))) from None


def _to_connect(refusal: Refusal) -> ConnectError:
    details = [wkt.Any(type_url=detail.type_url, value=detail.value) for detail in refusal.status.details]
    return ConnectError(connect_code(refusal), refusal.status.message, details)
