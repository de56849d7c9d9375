"""Failures that a caller is meant to read. Each names the thing, the cause and the way out."""


class ServiceError(Exception):
    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class Invalid(ServiceError):
    """The request is wrong whatever the state of the system."""


class NotFound(ServiceError):
    pass


class AlreadyExists(ServiceError):
    pass


class Unauthenticated(ServiceError):
    pass


class Forbidden(ServiceError):
    pass


class WrongState(ServiceError):
    """Something else has to happen first."""


class Conflict(ServiceError):
    """The caller acted on an outdated view."""


class Unavailable(ServiceError):
    """The same request can succeed later."""


class OverQuota(ServiceError):
    def __init__(self, quota: str, message: str, retry_seconds: float) -> None:
        super().__init__("QUOTA_EXCEEDED", message)
        self.quota = quota
        self.retry_seconds = retry_seconds


class Canceled(ServiceError):
    pass


class Internal(ServiceError):
    pass


def check_length(what: str, text: str, most: int) -> None:
    if len(text) > most:
        raise Invalid("TOO_LONG", f"{what} has {len(text):,} characters, and the limit is {most:,}.")


def check_count(what: str, count: int, most: int) -> None:
    if not 0 <= count <= most:
        raise Invalid("OUT_OF_RANGE", f"{what} is {count:,}, and must be from 0 to {most:,}.")


def check_range(what: str, value: float, lowest: float, highest: float) -> float:
    if not lowest <= value <= highest:
        raise Invalid("OUT_OF_RANGE", f"{what} is {value:g}, and must be from {lowest:g} to {highest:g}.")
    return value


def quoted(text: str) -> str:
    """Show a caller's text in a message: on one line, and short enough for a gRPC trailer."""
    return repr(text if len(text) <= 100 else text[:100] + "…")
