"""Turns exceptions into `google.rpc.Status`, for calls and for operations."""

from datetime import timedelta

import grpc
import obstore.exceptions
import redis.exceptions
import structlog
from google.protobuf.message import DecodeError
from google.rpc import code_pb2, error_details_pb2, status_pb2

from moodloop.runtime import errors

DETAILS = "grpc-status-details-bin"

_CODES = {
    errors.Invalid: code_pb2.INVALID_ARGUMENT,
    errors.NotFound: code_pb2.NOT_FOUND,
    errors.AlreadyExists: code_pb2.ALREADY_EXISTS,
    errors.Unauthenticated: code_pb2.UNAUTHENTICATED,
    errors.Forbidden: code_pb2.PERMISSION_DENIED,
    errors.WrongState: code_pb2.FAILED_PRECONDITION,
    errors.Conflict: code_pb2.ABORTED,
    errors.Unavailable: code_pb2.UNAVAILABLE,
    errors.OverQuota: code_pb2.RESOURCE_EXHAUSTED,
    errors.Canceled: code_pb2.CANCELLED,
    errors.Internal: code_pb2.INTERNAL,
}
_REDIS_OUTAGES = (
    redis.exceptions.ConnectionError,
    redis.exceptions.TimeoutError,
    redis.exceptions.ReadOnlyError,
    redis.exceptions.OutOfMemoryError,
)


class Refusal(Exception):
    """A call's failure, ready for any protocol to put in its own form."""

    def __init__(self, status: status_pb2.Status) -> None:
        self.status = status
        self.code = next(code for code in grpc.StatusCode if code.value[0] == status.code)
        self.trailers = ((DETAILS, status.SerializeToString()),)


def explain(error: Exception) -> errors.ServiceError:
    """Return what a caller may be told. An unexpected error's own text goes only to the log."""
    log = structlog.get_logger()
    if isinstance(error, errors.ServiceError):
        return error
    if isinstance(error, DecodeError):
        return errors.Invalid("BAD_MESSAGE", "The request is not the message that this method takes.")
    if type(error) is grpc.RpcError:
        return errors.Canceled("CANCELED", "The caller hung up in the middle of a stream.")
    if isinstance(error, _REDIS_OUTAGES):
        log.warning("redis unavailable", error=str(error))
        return errors.Unavailable("DATABASE_UNAVAILABLE", "The database is unavailable. Try again shortly.")
    if isinstance(error, obstore.exceptions.GenericError):
        log.warning("object store unavailable", error=str(error))
        return errors.Unavailable("STORE_UNAVAILABLE", "The object store is unavailable. Try again shortly.")
    log.error("unexpected error", exc_info=error)
    return errors.Internal("INTERNAL", "moodloop hit an unexpected error. The server's log has the details.")


def to_status(error: errors.ServiceError) -> status_pb2.Status:
    status = status_pb2.Status(code=_CODES[type(error)], message=str(error))
    info = error_details_pb2.ErrorInfo(reason=error.reason, domain="moodloop")
    if isinstance(error, errors.OverQuota):
        info.metadata["quota"] = error.quota
        status.details.add().Pack(error_details_pb2.RetryInfo(retry_delay=timedelta(seconds=error.retry_seconds)))
    status.details.add().Pack(info)
    return status


def from_status(status: status_pb2.Status) -> errors.ServiceError:
    """Undo `to_status`."""
    info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
    for detail in status.details:
        detail.Unpack(info) or detail.Unpack(retry)
    kind = next(kind for kind, code in _CODES.items() if code == status.code)
    if kind is errors.OverQuota:
        return errors.OverQuota(info.metadata["quota"], status.message, retry.retry_delay.ToMilliseconds() / 1000)
    return kind(info.reason, status.message)
