"""The client's one exception."""

import grpc
from google.rpc import error_details_pb2, status_pb2


class MoodloopError(Exception):
    """`code` is gRPC's, such as "NOT_FOUND", and `reason` is moodloop's, such as "CATALOG_NOT_FOUND"."""

    def __init__(self, code: str, reason: str, message: str, retry_seconds: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.retry_seconds = retry_seconds
        """Past a quota: how long to wait."""


def from_status(status: status_pb2.Status) -> MoodloopError:
    info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
    for detail in status.details:
        detail.Unpack(info)
        detail.Unpack(retry)
    code = next(code for code in grpc.StatusCode if code.value[0] == status.code)
    return MoodloopError(code.name, info.reason, status.message, retry.retry_delay.ToNanoseconds() / 1e9 or None)
