"""Times are stored as Unix seconds."""

from google.protobuf.timestamp_pb2 import Timestamp

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def timestamp(seconds: float) -> Timestamp:
    return Timestamp(seconds=int(seconds), nanos=int(seconds % 1 * 1000) * 1_000_000)


def newest_first(seconds: float) -> str:
    """Return text of fixed length that sorts later times first."""
    return f"{10**16 - int(seconds * 1e6):016d}"
