"""Checks a call's credential and rate, and passes its bytes on to the service that hosts it."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.rpc import status_pb2

from moodloop.runtime import api, tracing
from moodloop.runtime.callers import Caller
from moodloop.runtime.calls import observed
from moodloop.runtime.channels import replica_options
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Unavailable
from moodloop.runtime.metrics import GATEWAY_SECONDS
from moodloop.runtime.settings import Settings
from moodloop.runtime.status import DETAILS, Refusal
from moodloop.runtime.tls import channel_credentials
from moodloop.v1.retries import SERVICE_CONFIG

_LONGEST_CALL = 60
_LONGEST_STREAM = 3600


class Forwarder:
    def __init__(self, runtime: Runtime, addresses: Mapping[str, str]) -> None:
        self._runtime = runtime
        self._addresses = addresses
        self._channels = {address: _channel(runtime.settings, address) for address in set(addresses.values())}

    async def call(
        self,
        method: MethodDescriptor,
        headers: Mapping[str, str],
        request: bytes | AsyncIterator[bytes],
        timeout: float | None,
    ) -> bytes:
        """Raise Refusal if the call fails."""
        with observed(method, headers, GATEWAY_SECONDS):
            caller = await asyncio.to_thread(self._admit, headers.get("authorization", ""))
            tracing.note(tenant=caller.tenant)
            host = api.HOSTS[method.containing_service]
            channel = self._channels[self._addresses[host]]
            send = channel.stream_unary if method.client_streaming else channel.unary_unary
            longest = _LONGEST_STREAM if method.client_streaming else _LONGEST_CALL
            metadata = tracing.onward_headers() | {"authorization": self._runtime.credentials.service_pass(caller)}
            try:
                return await send(api.path_of(method))(
                    request,
                    metadata=tuple(metadata.items()),
                    timeout=longest if timeout is None else min(timeout, longest),
                )
            except grpc.aio.AioRpcError as error:
                raise _explained(error, host) from None

    async def close(self) -> None:
        await asyncio.gather(*(channel.close(None) for channel in self._channels.values()))

    def _admit(self, authorization: str) -> Caller:
        caller = self._runtime.credentials.authenticate(authorization)
        self._runtime.quotas.take_call(caller.tenant)
        return caller


def _channel(settings: Settings, address: str) -> Any:
    options = replica_options(settings, SERVICE_CONFIG)
    if settings.service_tls_dir:
        return grpc.aio.secure_channel(address, channel_credentials(settings.service_tls_dir), options)
    return grpc.aio.insecure_channel(address, options)


def _explained(error: grpc.aio.AioRpcError, host: str) -> Exception:
    if isinstance(details := (error.trailing_metadata() or grpc.aio.Metadata()).get(DETAILS), bytes):
        return Refusal(status_pb2.Status.FromString(details))
    if error.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED):
        # gRPC's own text has the addresses of our pods in it.
        return Unavailable("SERVICE_UNAVAILABLE", f"The {host} service is unavailable. Try again shortly.")
    return Refusal(status_pb2.Status(code=error.code().value[0], message=error.details() or ""))
