"""Checks a call's credential and rate, and passes its bytes on to the service that hosts it."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.rpc import status_pb2

from moodloop.runtime import api, tracing
from moodloop.runtime.callers import Caller
from moodloop.runtime.calls import observed
from moodloop.runtime.context import Runtime
from moodloop.runtime.metrics import GATEWAY_SECONDS
from moodloop.runtime.peers import open_channel, service_down
from moodloop.runtime.status import DETAILS, Refusal

_LONGEST_CALL = 60
_LONGEST_UPLOAD = 3600


class Forwarder:
    def __init__(self, runtime: Runtime, addresses: Mapping[str, str]) -> None:
        self.is_stopping = False
        self._runtime = runtime
        self._addresses = addresses
        self._channels = {
            address: open_channel(grpc.aio, runtime.settings, address) for address in set(addresses.values())
        }

    async def call(
        self,
        method: MethodDescriptor,
        headers: Mapping[str, str],
        request: bytes | AsyncIterator[bytes],
        timeout: float | None,
    ) -> bytes:
        """Raise Refusal if the call fails."""
        longest = _LONGEST_UPLOAD if method.client_streaming else _LONGEST_CALL
        async with self._started(
            method, headers, request, longest if timeout is None else min(timeout, longest)
        ) as call:
            return await call

    async def stream(
        self, method: MethodDescriptor, headers: Mapping[str, str], request: bytes, timeout: float | None
    ) -> AsyncGenerator[bytes]:
        """Do the same for a stream of responses, which ends when its credential does."""
        async with self._started(method, headers, request, timeout) as call:
            async for response in call:
                await asyncio.to_thread(self._runtime.credentials.authenticate, headers["authorization"])
                yield response

    @asynccontextmanager
    async def _started(
        self, method: MethodDescriptor, headers: Mapping[str, str], request: object, timeout: float | None
    ) -> AsyncIterator[Any]:
        with observed(method, headers, GATEWAY_SECONDS):
            caller = await asyncio.to_thread(self._admit, headers.get("authorization", ""))
            tracing.note(tenant=caller.tenant)
            host = api.HOSTS[method.containing_service]
            send = getattr(self._channels[self._addresses[host]], api.shape_of(method))
            call = send(api.path_of(method))(request, metadata=self._runtime.peers.metadata(caller), timeout=timeout)
            try:
                yield call
            except grpc.aio.AioRpcError as error:
                raise _explained(error, host) from None
            finally:
                call.cancel()

    async def close(self) -> None:
        await asyncio.gather(*(channel.close(None) for channel in self._channels.values()))

    def _admit(self, authorization: str) -> Caller:
        caller = self._runtime.credentials.authenticate(authorization)
        self._runtime.quotas.take_call(caller.tenant)
        return caller


def _explained(error: grpc.aio.AioRpcError, host: str) -> Exception:
    if isinstance(details := (error.trailing_metadata() or grpc.aio.Metadata()).get(DETAILS), bytes):
        return Refusal(status_pb2.Status.FromString(details))
    if error.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED):
        return service_down(host)
    return Refusal(status_pb2.Status(code=error.code().value[0], message=error.details() or ""))
