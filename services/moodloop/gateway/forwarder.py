"""Checks a call's credential, and passes its bytes on to the service that hosts it."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.rpc import status_pb2

from moodloop.runtime import api
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Unavailable
from moodloop.runtime.status import explain, to_status

DETAILS = "grpc-status-details-bin"
_LONGEST_CALL = 60
_LONGEST_STREAM = 3600

_RETRIES = {
    "maxAttempts": 3,
    "initialBackoff": "0.02s",
    "maxBackoff": "0.2s",
    "backoffMultiplier": 4,
    "retryableStatusCodes": ["UNAVAILABLE"],
}
_CHANNEL_OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.max_receive_message_length", -1),
    ("grpc.service_config", json.dumps({"methodConfig": [{"name": [{}], "retryPolicy": _RETRIES}]})),
]


class Refusal(Exception):
    """A call's failure, ready for any protocol to put in its own form."""

    def __init__(self, status: status_pb2.Status) -> None:
        self.status = status
        self.code = next(code for code in grpc.StatusCode if code.value[0] == status.code)


class Forwarder:
    def __init__(self, runtime: Runtime, addresses: Mapping[str, str]) -> None:
        self._credentials = runtime.credentials
        self._channels = {
            address: grpc.aio.insecure_channel(address, _CHANNEL_OPTIONS)
            for address in set(addresses.values())
        }
        self._addresses = addresses

    async def call(
        self,
        method: MethodDescriptor,
        headers: Mapping[str, str],
        request: bytes | AsyncIterator[bytes],
        timeout: float | None,
    ) -> bytes:
        try:
            caller = await asyncio.to_thread(self._credentials.authenticate, headers.get("authorization", ""))
        except Exception as error:
            raise Refusal(to_status(explain(error))) from None
        host = api.HOSTS[method.containing_service]
        channel: Any = self._channels[self._addresses[host]]
        metadata = grpc.aio.Metadata(("authorization", self._credentials.service_pass(caller)))
        longest = _LONGEST_CALL if isinstance(request, bytes) else _LONGEST_STREAM
        timeout = longest if timeout is None else min(timeout, longest)
        try:
            if isinstance(request, bytes):
                return await channel.unary_unary(api.path_of(method))(
                    request, metadata=metadata, timeout=timeout
                )
            return await channel.stream_unary(api.path_of(method))(
                request, metadata=metadata, timeout=timeout
            )
        except grpc.aio.AioRpcError as error:
            raise Refusal(_status_of(error, host)) from None

    async def close(self) -> None:
        await asyncio.gather(*(channel.close(None) for channel in self._channels.values()))


def _status_of(error: grpc.aio.AioRpcError, host: str) -> status_pb2.Status:
    if isinstance(details := (error.trailing_metadata() or grpc.aio.Metadata()).get(DETAILS), bytes):
        return status_pb2.Status.FromString(details)
    if error.code() is grpc.StatusCode.UNAVAILABLE:
        # gRPC's own text has the addresses of our pods in it.
        return to_status(
            Unavailable("SERVICE_UNAVAILABLE", f"The {host} service is unavailable. Try again shortly.")
        )
    return status_pb2.Status(code=error.code().value[0], message=error.details() or "")
