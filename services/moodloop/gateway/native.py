"""Native gRPC."""

from contextlib import aclosing
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from grpc_health.v1 import health_pb2_grpc

from moodloop.gateway.forwarder import Forwarder
from moodloop.runtime import api
from moodloop.runtime.health import Health
from moodloop.runtime.listening import SERVER_OPTIONS
from moodloop.runtime.serving import add_services
from moodloop.runtime.status import Refusal


def native_server(forwarder: Forwarder, status: Health) -> grpc.aio.Server:
    server = grpc.aio.server(options=SERVER_OPTIONS)
    add_services(server, api.HOSTS, lambda method: _behavior(forwarder, method), _AsyncHealth(status))
    return server


def _behavior(forwarder: Forwarder, method: MethodDescriptor) -> Any:
    async def handle(request: Any, context: Any) -> bytes:
        try:
            return await forwarder.call(method, dict(context.invocation_metadata()), request, context.time_remaining())
        except Refusal as refusal:
            return await context.abort(refusal.code, refusal.status.message, refusal.trailers)

    async def stream(request: bytes, context: Any) -> None:
        headers = dict(context.invocation_metadata())
        try:
            async with aclosing(forwarder.stream(method, headers, request, context.time_remaining())) as responses:
                async for response in responses:
                    await context.write(response)
        except Refusal as refusal:
            await context.abort(refusal.code, refusal.status.message, refusal.trailers)

    return stream if method.server_streaming else handle


class _AsyncHealth(health_pb2_grpc.HealthServicer):
    def __init__(self, status: Health) -> None:
        self._status = status

    async def Check(self, request: Any, context: Any) -> Any:
        return self._status.servicer.Check(request, context)

    async def Watch(self, request: Any, context: Any) -> None:
        await context.abort(grpc.StatusCode.UNIMPLEMENTED, "Use Check.")
