"""Runs the ONNX file beside it, for a Triton server that has only the Python back end.

It is copied into the model repository with `onnx_sessions.py`, and runs in Triton's own Python.
"""

from pathlib import Path
from typing import Any

import triton_python_backend_utils as triton  # type: ignore[import-not-found]
from onnx_sessions import open_session, run_session  # type: ignore[import-not-found]


class TritonPythonModel:
    def initialize(self, arguments: dict[str, str]) -> None:
        self._gpu = arguments["model_instance_kind"] == "GPU"
        self._session = open_session(Path(__file__).with_name("model.onnx"), gpu=self._gpu)

    def execute(self, requests: list[Any]) -> list[Any]:
        batches = (triton.get_input_tensor_by_name(request, "input").as_numpy() for request in requests)
        outputs = (run_session(self._session, batch, gpu=self._gpu) for batch in batches)
        return [triton.InferenceResponse([triton.Tensor("output", output)]) for output in outputs]
