"""Small things that are done again and again in the background."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from moodloop.runtime.errors import Unavailable
from moodloop.runtime.status import explain

T = TypeVar("T")


@contextmanager
def repeating(seconds: float, chore: Callable[[], object], *, at_once: bool = True) -> Iterator[None]:
    """Do a chore every few seconds for as long as the block runs. A failure is logged and outlived."""
    stopped = threading.Event()

    def loop() -> None:
        pause = 0 if at_once else seconds
        while not stopped.wait(pause):
            pause = seconds
            try:
                chore()
            except Exception as error:
                explain(error)

    thread = threading.Thread(target=loop, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def patiently(step: Callable[[], T]) -> T:
    """Do a step of starting up, and wait out any outage that is in its way."""
    while True:
        try:
            return step()
        except Exception as raised:
            if not isinstance(error := explain(raised), Unavailable):
                raise error from None
            time.sleep(1)
