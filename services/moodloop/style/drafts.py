"""Pictures that are made while the caller waits."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from moodloop.runtime.callers import Caller
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Canceled, Invalid, Unavailable
from moodloop.style.making import paint, store
from moodloop.style.stylings import completed, style_hashes
from moodloop.v1.catalog_pb2 import Design
from moodloop.v1.recipes_pb2 import Recipe, Styling

# Enough for a recoloring to end, and no queue for drafts.
_WAIT_SECONDS = 0.1


class Drafts:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._painting = threading.Semaphore(runtime.settings.style_drafts)
        # Work without a network has places of its own, so that it never waits for a draft.
        self._light = threading.Semaphore(2 * runtime.settings.style_drafts)

    def make(self, caller: Caller, asked: Styling, is_wanted: Callable[[], bool]) -> Design:
        recipe = Recipe(styling=completed(self._runtime, caller, asked, Styling.QUALITY_DRAFT))
        if recipe.styling.quality != Styling.QUALITY_DRAFT:
            raise Invalid("BAD_QUALITY", "Only a draft is made while you wait. Use StartStyle for other qualities.")
        with self.place(caller.tenant, paints=bool(style_hashes(recipe.styling))):
            pixels = paint(self._runtime, caller.tenant, recipe)
            if not is_wanted():
                raise Canceled("CANCELED", "The caller hung up.")
            return store(self._runtime, caller, recipe, pixels)

    @contextmanager
    def place(self, tenant: str, *, paints: bool = False) -> Iterator[None]:
        """Bound the memory and the cores that calls take together, and count their time."""
        places = self._painting if paints else self._light
        self._runtime.quotas.check_compute(tenant)
        if not places.acquire(timeout=_WAIT_SECONDS):
            raise Unavailable("TOO_MANY_DRAFTS", "As many drafts as can be are being made. Try again shortly.")
        started = time.perf_counter()
        try:
            yield
        finally:
            places.release()
            self._runtime.quotas.count_compute(tenant, time.perf_counter() - started)
