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
        self._sessions: TTLCache[tuple[str, bool], Any] = TTLCache(maxsize=8, ttl=idle_seconds)
        self._loading = threading.Lock()

    def run(self, model: ModelCard, batch: NDArray[Any], all_cores: bool) -> NDArray[np.float32]:
        with self._loading:
            if (session := self._sessions.get((model.served_name, all_cores))) is None:
                path = self._objects.local_path(model.weights_key("gpu" if self._gpu else "cpu"))
                session = open_session(path, gpu=self._gpu, all_cores=all_cores)
            self._sessions[model.served_name, all_cores] = session
        return run_session(session, batch, gpu=self._gpu)
