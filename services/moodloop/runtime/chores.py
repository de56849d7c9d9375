"""Small things that are done again and again in the background."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from moodloop.runtime.status import explain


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
