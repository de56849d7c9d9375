"""Runs networks in this process, loading each on first use."""

import threading
from typing import Any

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from moodloop.runtime.inference.onnx_sessions import has_gpu, open_session
from moodloop.runtime.models import ModelCard
from moodloop.runtime.objects import Objects


class InProcess:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._gpu = has_gpu()
        self._sessions: LRUCache[str, Any] = LRUCache(maxsize=2)
        self._loading = threading.Lock()

    def run(self, model: ModelCard, images: NDArray[np.uint8]) -> NDArray[np.float32]:
        session = self._session(model)
        step = 64 if self._gpu else 1
        parts = (images[start : start + step] for start in range(0, len(images), step))
        return np.concatenate([session.run(None, {"images": part})[0] for part in parts])

    def _session(self, model: ModelCard) -> Any:
        with self._loading:
            if model.name not in self._sessions:
                path = self._objects.local_path(model.weights_key("gpu" if self._gpu else "cpu"))
                self._sessions[model.name] = open_session(path, gpu=self._gpu)
            return self._sessions[model.name]
