"""Runs networks. What a network computes is apart from what runs it."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from opentelemetry.trace import SpanKind

from moodloop.runtime import tracing
from moodloop.runtime.database import Database
from moodloop.runtime.metrics import INFERENCE_SECONDS
from moodloop.runtime.models import ModelCard
from moodloop.runtime.objects import Objects
from moodloop.runtime.settings import Settings

MAX_BATCH = 64


class Backend(Protocol):
    def run(self, model: ModelCard, batch: NDArray[Any], all_cores: bool) -> NDArray[np.float32]:
        """Run a batch of at most MAX_BATCH."""


class Inference:
    def __init__(self, settings: Settings, db: Database, objects: Objects) -> None:
        self._backend: Backend
        if settings.triton_address:
            from moodloop.runtime.inference.triton import Triton

            self._name, self._backend = "triton", Triton(settings, db)
        else:
            from moodloop.runtime.inference.in_process import InProcess

            self._name, self._backend = "in-process", InProcess(objects, settings.model_idle_seconds)

    def run(
        self, tenant: str, model: ModelCard, batch: NDArray[Any], *, all_cores: bool = False
    ) -> NDArray[np.float32]:
        """Map a batch of any size, N × `input_shape`, to N × `output_shape`.

        `all_cores` is for one large input that a person waits for. Triton's threads are its own affair.
        """
        model.check_user(tenant)
        batch = np.ascontiguousarray(batch, model.input_type)
        with tracing.span(f"infer {self._name}", SpanKind.CLIENT), INFERENCE_SECONDS.labels(self._name).time():
            parts = (batch[start : start + MAX_BATCH] for start in range(0, len(batch), MAX_BATCH))
            return np.concatenate([self._backend.run(model, part, all_cores) for part in parts])
