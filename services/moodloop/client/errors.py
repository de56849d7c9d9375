"""The client's one exception."""

import grpc
from google.rpc import error_details_pb2, status_pb2


class MoodloopError(Exception):
    """`code` is gRPC's, such as "NOT_FOUND", and `reason` is moodloop's, such as "CATALOG_NOT_FOUND"."""

    def __init__(self, code: str, reason: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason


def from_status(status: status_pb2.Status) -> MoodloopError:
    info = error_details_pb2.ErrorInfo()
    for detail in status.details:
        detail.Unpack(info)
    code = next(code for code in grpc.StatusCode if code.value[0] == status.code)
    return MoodloopError(code.name, info.reason, status.message)
