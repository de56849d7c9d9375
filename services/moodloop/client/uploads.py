"""Sends files to the catalog service."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from moodloop.client.connection import Connection
from moodloop.client.errors import MoodloopError
from moodloop.client.folders import MAX_FILE_BYTES
from moodloop.v1.catalog_pb2 import UploadFilesRequest

_MESSAGE_BYTES = 1_000_000
_MESSAGE_FILES = 200


def upload_one(connection: Connection, image: str | Path | bytes) -> str:
    """Return the file's SHA-256."""
    image = image if isinstance(image, bytes) else Path(image).expanduser()
    if (len(image) if isinstance(image, bytes) else image.stat().st_size) > MAX_FILE_BYTES:
        raise MoodloopError(
            "INVALID_ARGUMENT", "IMAGE_TOO_LARGE", "the file is larger than 200 MB. Export a smaller one."
        )
    return _send(connection, [image if isinstance(image, bytes) else image.read_bytes()])[0]


def upload_many(connection: Connection, paths: Iterable[str], on_file: Callable[[], None]) -> None:
    def contents() -> Iterator[bytes]:
        for path in paths:
            # The ingest's report names a file that has vanished since it was listed.
            with suppress(OSError):
                yield Path(path).read_bytes()
            on_file()

    _send(connection, contents())


def _send(connection: Connection, contents: Iterable[bytes]) -> list[str]:
    return list(connection.call(connection.catalogs.UploadFiles, _messages(contents), timeout=3600).sha256)


def _messages(contents: Iterable[bytes]) -> Iterator[UploadFilesRequest]:
    message, size = UploadFilesRequest(), 0
    for content in contents:
        for start in range(0, len(content) or 1, _MESSAGE_BYTES):
            data = content[start : start + _MESSAGE_BYTES]
            message.parts.add(data=data, last=start + _MESSAGE_BYTES >= len(content))
            size += len(data)
            if size >= _MESSAGE_BYTES or len(message.parts) == _MESSAGE_FILES:
                yield message
                message, size = UploadFilesRequest(), 0
    yield message
