"""Runs ONNX files with ONNX Runtime. Triton uses this file too, so it imports nothing of ours."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# ONNX Runtime reads this when it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


def has_gpu() -> bool:
    return "CUDAExecutionProvider" in onnxruntime.get_available_providers()


def open_session(model: Path | bytes, *, gpu: bool = False, all_cores: bool = False) -> Any:
    options = onnxruntime.SessionOptions()
    # One process for each core gets more done than several threads on one batch.
    options.intra_op_num_threads = 0 if all_cores else 1
    # Threads that spin while they wait would take the cores from other calls.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    if "AVX512_ICL" not in np.show_config("dicts")["SIMD Extensions"].get("found", ()):
        # The fastest 8-bit products overflow on x86 processors that lack VNNI. Arm ignores this.
        options.add_session_config_entry("session.x64quantprecision", "1")
    providers = ["CUDAExecutionProvider"] if gpu else []
    return onnxruntime.InferenceSession(model, options, providers=[*providers, "CPUExecutionProvider"])


def run_session(session: Any, batch: NDArray[Any], *, gpu: bool = False) -> NDArray[np.float32]:
    # In 8 bits a batch shares its scales, so an input's result would depend on the inputs beside it.
    parts = [batch] if gpu else batch[:, None]
    return np.concatenate([session.run(None, {"input": part})[0] for part in parts])
