"""Runs networks. What a network computes is apart from what runs it."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from moodloop.runtime.models import ModelCard
from moodloop.runtime.objects import Objects
from moodloop.runtime.settings import Settings


class Inference(Protocol):
    def run(self, model: ModelCard, images: NDArray[np.uint8]) -> NDArray[np.float32]:
        """Map a batch of any size, N × `input_shape`, to N × `output_shape`."""


def open_inference(settings: Settings, objects: Objects) -> Inference:
    from moodloop.runtime.inference.in_process import InProcess

    return InProcess(objects)
