"""Responses that go on. Each holds a thread, so they have their own threads and a limit."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc

from moodloop.runtime.errors import Unavailable

_MOST = 500
_MOST_FOR_A_TENANT = 100


class Streams:
    def __init__(self) -> None:
        # The spare threads are for refusing.
        self.threads = ThreadPoolExecutor(_MOST + 8)
        self._open: Counter[str] = Counter()
        self._guard = threading.Lock()

    @contextmanager
    def place(self, tenant: str) -> Iterator[None]:
        with self._guard:
            if self._open[tenant] >= _MOST_FOR_A_TENANT or self._open.total() >= _MOST:
                raise Unavailable("TOO_MANY_STREAMS", "Too many streams are open. Close one, or try again shortly.")
            self._open[tenant] += 1
        try:
            yield
        finally:
            with self._guard:
                self._open -= Counter([tenant])


def pacer(context: grpc.ServicerContext) -> Callable[[float], bool]:
    """Return a function that waits some seconds, and says whether the caller is still there."""
    gone = threading.Event()
    if not context.add_callback(gone.set):
        gone.set()
    return lambda seconds: not gone.wait(seconds)
