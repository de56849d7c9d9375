"""TLS from a folder with the files of a Kubernetes TLS secret: tls.crt, tls.key and ca.crt."""

from pathlib import Path

import grpc

SERVICE_NAME = "moodloop"
"""The one DNS name in the certificate that all the services share, whatever their addresses are."""


def server_credentials(folder: Path, *, mutual: bool) -> grpc.ServerCredentials:
    pair = (folder / "tls.key").read_bytes(), (folder / "tls.crt").read_bytes()
    return grpc.ssl_server_credentials([pair], (folder / "ca.crt").read_bytes() if mutual else None, mutual)


def channel_credentials(folder: Path) -> grpc.ChannelCredentials:
    return grpc.ssl_channel_credentials(*((folder / name).read_bytes() for name in ("ca.crt", "tls.key", "tls.crt")))
