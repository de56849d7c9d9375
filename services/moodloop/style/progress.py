"""A worker says how its picture stands, and any replica passes that on."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from moodloop.imaging import Picture, thumbnail
from moodloop.imaging.picture import Pixels
from moodloop.runtime.catalogs import designs_to_proto, get_design
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Canceled, NotFound
from moodloop.runtime.names import new_id
from moodloop.runtime.status import from_status
from moodloop.runtime.times import MINUTE
from moodloop.style.runs import STEPS, Run
from moodloop.v1.operations_pb2 import OperationMetadata
from moodloop.v1.style_pb2 import StyleUpdate

_PREVIEW_SIDE = 512
_PREVIEW_SECONDS = 0.5
# A preview is made no sooner than this many times as long as the last one took.
_PREVIEW_SPACING = 12
_POLL_SECONDS = 0.1


class Reporter:
    """The progress callback for one of a run's pictures. It raises once the operation is canceled."""

    def __init__(self, runtime: Runtime, run: Run, index: int) -> None:
        self._runtime, self._run, self._index = runtime, run, index
        self._next_preview = 0.0

    def __call__(self, done: float, preview: Callable[[], Pixels], /) -> None:
        self.check()
        if (started := time.monotonic()) < self._next_preview:
            return
        small = thumbnail(_as_picture(preview()), _PREVIEW_SIDE)
        fields = {"id": new_id(), "type": small.media_type, "data": small.data}
        key = self._run.key("preview")
        self._runtime.binary_db.pipeline().hset(key, mapping=fields).expire(key, MINUTE).execute()
        self.report(min(done, 0.99))
        now = time.monotonic()
        self._next_preview = now + max(_PREVIEW_SECONDS, _PREVIEW_SPACING * (now - started))

    def check(self) -> None:
        if not self._runtime.operations.is_running(self._run.caller.tenant, self._run.uid):
            raise Canceled("CANCELED", "The operation was canceled.")

    def report(self, done: float) -> None:
        run = self._run
        completed = int(STEPS * (self._index + done))
        self._runtime.operations.report(run.caller.tenant, run.uid, completed, STEPS * len(run.recipes))


def updates(runtime: Runtime, run: Run, pause: Callable[[float], bool]) -> Iterator[StyleUpdate]:
    """`pause` waits, and says whether the caller is still there."""
    tenant, key = run.caller.tenant, run.key("preview")
    last_state, last_preview, sent = None, None, 0
    while True:
        # Read first, so that an operation that has ended has all its designs in the list.
        operation = runtime.operations.get(tenant, run.uid)
        state = OperationMetadata.FromString(operation.metadata.value)
        update = StyleUpdate(progress=state.completed / max(state.total, 1), waiting_for=state.waiting_for)
        for name in run.designs(runtime.db)[sent:]:
            sent += 1
            with suppress(NotFound):
                catalog, design = get_design(runtime.db, tenant, name)
                update.designs.extend(designs_to_proto(runtime.db, runtime.image_urls, catalog, [design]))
        is_newer = not operation.done and runtime.binary_db.hget(key, "id") != last_preview
        if is_newer and (preview := runtime.binary_db.hgetall(key)):
            last_preview, update.preview = preview[b"id"], preview[b"data"]
            update.preview_media_type = preview[b"type"].decode()
        if update.designs or update.preview or state != last_state:
            last_state = state
            yield update
        if operation.HasField("error"):
            raise from_status(operation.error)
        if operation.done or not pause(_POLL_SECONDS):
            return


def _as_picture(pixels: Pixels) -> Picture:
    height, width, channels = pixels.shape
    if channels == 3:
        return Picture(pixels, None, width, height, "")
    alpha = np.ascontiguousarray(pixels[..., 3])
    over_white = 255 - (255 - pixels[..., :3]) * (alpha[..., None] / 255)
    return Picture(over_white.round().astype(np.uint8), alpha, width, height, "")
