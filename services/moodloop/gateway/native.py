"""Native gRPC."""

from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from moodloop.gateway.forwarder import DETAILS, Forwarder, Refusal
from moodloop.runtime import api
from moodloop.runtime.serving import SERVER_OPTIONS


def native_server(forwarder: Forwarder, status: Any) -> grpc.aio.Server:
    server = grpc.aio.server(options=SERVER_OPTIONS)
    for service in api.HOSTS:
        handlers = {method.name: _handler(forwarder, method) for method in service.methods}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service.full_name, handlers)])
    health_pb2_grpc.add_HealthServicer_to_server(status, server)
    names = [service.full_name for service in api.HOSTS]
    reflection.enable_server_reflection([*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
    return server


def _handler(forwarder: Forwarder, method: MethodDescriptor) -> Any:
    async def handle(request: Any, context: Any) -> bytes:
        try:
            return await forwarder.call(
                method, dict(context.invocation_metadata()), request, context.time_remaining()
            )
        except Refusal as refusal:
            details = ((DETAILS, refusal.status.SerializeToString()),)
            return await context.abort(refusal.code, refusal.status.message, details)

    wrap: Any = (
        grpc.stream_unary_rpc_method_handler
        if method.client_streaming
        else grpc.unary_unary_rpc_method_handler
    )
    return wrap(handle)
