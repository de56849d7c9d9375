"""Calls from one service, or a worker, to another."""

from collections.abc import Iterator
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.rpc import status_pb2

from moodloop.runtime import api, tracing
from moodloop.runtime.callers import Caller
from moodloop.runtime.channels import replica_options
from moodloop.runtime.credentials import Credentials
from moodloop.runtime.errors import Internal, Unavailable
from moodloop.runtime.settings import Settings
from moodloop.runtime.status import DETAILS, from_status
from moodloop.runtime.tls import channel_credentials
from moodloop.v1.retries import SERVICE_CONFIG

LONGEST_CALL = 50


class Peers:
    def __init__(self, settings: Settings, credentials: Credentials) -> None:
        self.addresses: dict[str, str] = {host: getattr(settings, f"{host}_address") for host in api.HOSTS.values()}
        self._settings = settings
        self._credentials = credentials
        self._channels: dict[str, grpc.Channel] = {}

    def call(
        self,
        caller: Caller,
        method: MethodDescriptor,
        request: Message | Iterator[Message],
        timeout: float = LONGEST_CALL,
    ) -> Any:
        """Return the response. Raise the other service's error as our own, or Unavailable after `timeout` seconds."""
        host = api.HOSTS[method.containing_service]
        if not (address := self.addresses[host]):
            raise Internal("BAD_SETTING", f"This process needs MOODLOOP_{host.upper()}_ADDRESS.")
        if address not in self._channels:
            self._channels[address] = open_channel(grpc, self._settings, address)
        request_type, response_type = api.messages_of(method)
        send = getattr(self._channels[address], api.shape_of(method))
        stub = send(api.path_of(method), request_type.SerializeToString, response_type.FromString)
        try:
            return stub(request, metadata=self.metadata(caller), timeout=timeout)
        except grpc.RpcError as error:
            trailers: Any = error.trailing_metadata() or ()
            details = dict(trailers).get(DETAILS)
            raise (from_status(status_pb2.Status.FromString(details)) if details else service_down(host)) from None

    def metadata(self, caller: Caller) -> tuple[tuple[str, str], ...]:
        return tuple((tracing.onward_headers() | {"authorization": self._credentials.service_pass(caller)}).items())


def open_channel(module: Any, settings: Settings, address: str) -> Any:
    """`module` is `grpc` or `grpc.aio`."""
    options = replica_options(settings, SERVICE_CONFIG)
    if settings.service_tls_dir:
        return module.secure_channel(address, channel_credentials(settings.service_tls_dir), options)
    return module.insecure_channel(address, options)


def service_down(host: str) -> Unavailable:
    # gRPC's own text has the addresses of our pods in it.
    return Unavailable("SERVICE_UNAVAILABLE", f"The {host} service is unavailable. Try again shortly.")
