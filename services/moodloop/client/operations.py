"""Follows an operation to its end."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from google.longrunning import operations_proto_pb2 as pb
from google.protobuf.duration_pb2 import Duration

from moodloop.client.connection import Connection
from moodloop.client.errors import MoodloopError, from_status
from moodloop.client.patience import patiently
from moodloop.v1.operations_pb2 import OperationMetadata

Progress = Callable[[str, int, int], None]
"""Told what is going on, how much of it is done, and how much there is (0 if unknown)."""


def follow(connection: Connection, operation: pb.Operation, step: str, progress: Progress | None) -> bytes:
    """Return its response's bytes. Ctrl-C cancels it."""
    wait = pb.WaitOperationRequest(name=operation.name, timeout=Duration(nanos=500_000_000))
    try:
        while not operation.done:
            operation = patiently(partial(connection.call, connection.operations.WaitOperation, wait))
            state = OperationMetadata.FromString(operation.metadata.value)
            if progress:
                progress(state.waiting_for or step, state.completed, state.total)
    except KeyboardInterrupt:
        with suppress(MoodloopError):
            connection.call(connection.operations.CancelOperation, pb.CancelOperationRequest(name=wait.name), timeout=2)
        raise
    if operation.HasField("error"):
        raise from_status(operation.error)
    return operation.response.value
