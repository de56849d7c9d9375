"""Rewrites a network's products with constant weights to run in 8 bits, which a CPU does much faster.

A transformer has a few channels with huge values, which would cost all others their precision.
So each product's inputs are first evened out against its weights on sample inputs, as in SmoothQuant.
The earliest products stay in floating point, since every later layer magnifies their error.
"""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from moodloop.runtime.inference.onnx_sessions import open_session

Floats = NDArray[np.float32]

_EARLY_SHARE = 1 / 6


def quantized(model: onnx.ModelProto, samples: NDArray[Any]) -> onnx.ModelProto:
    graph = model.graph
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    products = [n for n in graph.node if n.op_type == "MatMul" and np.ndim(constants.get(n.input[1], 0)) == 2]
    products = products[round(_EARLY_SHARE * len(products)) :]
    inputs = _values(model, sorted({node.input[0] for node in products}), samples)
    replacements: dict[str, list[onnx.NodeProto]] = {}
    for name, values in inputs.items():
        # Products with one input, such as a query, a key and a value, share its quantization.
        group = [node for node in products if node.input[0] == name]
        weights = [constants[node.input[1]] for node in group]
        evening = _evening(values, np.hstack(weights))
        constants[f"{name}.evening"] = evening
        integers = [f"{name}.integers", f"{name}.step", f"{name}.zero"]
        shared = [
            helper.make_node("Mul", [name, f"{name}.evening"], [f"{name}.even"]),
            helper.make_node("DynamicQuantizeLinear", [f"{name}.even"], integers),
        ]
        for node, matrix in zip(group, weights, strict=True):
            [result] = node.output
            constants[f"{result}.weights"], constants[f"{result}.steps"] = _to_integers(matrix / evening[:, None])
            operands = [integers[0], f"{result}.weights", integers[1], f"{result}.steps", integers[2]]
            product = helper.make_node("MatMulIntegerToFloat", operands, [result], domain="com.microsoft")
            replacements[result], shared = [*shared, product], []
    nodes = [new for node in graph.node for new in replacements.get(node.output[0], [node])]
    used = {name for node in nodes for name in node.input}
    tensors = [numpy_helper.from_array(array, name) for name, array in constants.items() if name in used]
    rewritten = helper.make_graph(nodes, graph.name, graph.input, graph.output, tensors, value_info=graph.value_info)
    opsets = [*model.opset_import, helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(rewritten, opset_imports=opsets, ir_version=model.ir_version)


def _values(model: onnx.ModelProto, names: list[str], samples: NDArray[Any]) -> dict[str, Floats]:
    """Return what these tensors hold for the samples, each as tokens × channels."""
    if not names:
        return {}
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(helper.make_empty_tensor_value_info(name) for name in names)
    found = open_session(probe.SerializeToString()).run(names, {"input": samples})
    return {name: values.reshape(-1, values.shape[-1]) for name, values in zip(names, found, strict=True)}


def _evening(values: Floats, weights: Floats) -> Floats:
    return np.sqrt(np.maximum(np.abs(weights).max(axis=1), 1e-4) / np.maximum(np.abs(values).max(axis=0), 1e-2))


def _to_integers(weights: Floats) -> tuple[NDArray[np.int8], Floats]:
    steps = np.maximum(np.abs(weights).max(axis=0), 1e-8) / 127
    return np.round(weights / steps).astype(np.int8), steps
