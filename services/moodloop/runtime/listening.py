"""Opens ports."""

import errno
import os

import grpc

from moodloop.runtime.errors import WrongState

SERVER_OPTIONS = [
    # gRPC shares a port that is in use unless it is told not to.
    ("grpc.so_reuseport", 0),
    # A client looks for new replicas only when a connection ends.
    ("grpc.max_connection_age_ms", 60_000),
]


def listen(
    server: grpc.Server | grpc.aio.Server, host: str, port: int, tls: grpc.ServerCredentials | None = None
) -> int:
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    try:
        return server.add_secure_port(address, tls) if tls else server.add_insecure_port(address)
    except RuntimeError:
        raise port_in_use(port) from None


def port_in_use(port: int, cause: OSError | None = None) -> WrongState:
    if cause and cause.errno != errno.EADDRINUSE:
        return WrongState("PORT_REFUSED", f"Port {port} cannot be used: {os.strerror(cause.errno or 0)}.")
    return WrongState("PORT_IN_USE", f"Port {port} is in use. Stop what is using it, or choose another port.")
