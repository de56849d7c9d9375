"""From a PyTorch module to the ONNX that both inference back ends run."""

import logging
import os
import warnings
from collections.abc import Collection

# ONNX Runtime reads this on import, and the exporter may import it before we do.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnx
import torch

# What Triton's ONNX Runtime back end reads.
_OPSET, _IR_VERSION = 20, 10


def to_onnx(module: torch.nn.Module, example: torch.Tensor, free_axes: Collection[int] = ()) -> onnx.ModelProto:
    """Export a module from "input" to "output". The batch's axis and the `free_axes` take any size."""
    for library in ("torch.onnx", "onnxscript", "onnx_ir"):
        logging.getLogger(library).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            # The exporter takes a size of 1 for a constant.
            (torch.cat([example, example]) if len(example) == 1 else example,),
            input_names=["input"],
            output_names=["output"],
            dynamic_shapes=(dict.fromkeys((0, *free_axes), torch.export.Dim.DYNAMIC),),
            opset_version=_OPSET,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    model.ir_version = _IR_VERSION
    for node in model.graph.node:
        # The exporter records stack traces, with this machine's paths in them.
        del node.metadata_props[:]
    return model
