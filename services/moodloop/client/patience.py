"""Lets work that takes many calls outlast a rate limit, a restart of the server or a model's download."""

import time
from collections.abc import Callable
from typing import TypeVar

from moodloop.client.errors import MoodloopError

T = TypeVar("T")

_LONGEST_PAUSE = 2
_PREPARING = ("MODEL_DOWNLOADING", "TEXT_NOT_READY")


def patiently(call: Callable[[], T], outage_seconds: float = 30, waiting: Callable[[str], object] = str) -> T:
    """`waiting` is told what the server is preparing, for as long as that lasts."""
    failing_since = None
    while True:
        try:
            return call()
        except MoodloopError as error:
            failing_since = failing_since or time.monotonic()
            if error.reason in _PREPARING:
                failing_since = None
                waiting(str(error))
                time.sleep(0.5)
            elif error.retry_seconds and error.retry_seconds <= _LONGEST_PAUSE:
                time.sleep(error.retry_seconds)
            elif error.code == "UNAVAILABLE" and time.monotonic() - failing_since < outage_seconds:
                time.sleep(0.5)
            else:
                raise
