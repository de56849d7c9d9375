"""Runs networks in this process, loading each on first use."""

import threading
from typing import Any

import numpy as np
from cachetools import TTLCache
from numpy.typing import NDArray

from moodloop.runtime.inference.onnx_sessions import has_gpu, open_session, run_session
from moodloop.runtime.models import ModelCard
from moodloop.runtime.objects import Objects


class InProcess:
    def __init__(self, objects: Objects, idle_seconds: int) -> None:
        self._objects = objects
        self._gpu = has_gpu()
        self._sessions: TTLCache[str, Any] = TTLCache(maxsize=4, ttl=idle_seconds)
        self._loading = threading.Lock()

    def run(self, model: ModelCard, images: NDArray[np.uint8]) -> NDArray[np.float32]:
        with self._loading:
            if (session := self._sessions.get(model.served_name)) is None:
                path = self._objects.local_path(model.weights_key("gpu" if self._gpu else "cpu"))
                session = open_session(path, gpu=self._gpu)
            self._sessions[model.served_name] = session
        return run_session(session, images, gpu=self._gpu)
