"""Turns a pretrained image model into a bundle: its card, and ONNX files for a CPU and for a GPU.

This is the only part of embedding that needs PyTorch or a network connection.
"""

import logging
import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

# Both are read on import, and the exporter may import ONNX Runtime before we do.
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1")

import cv2
import numpy as np
import onnx
import timm
import torch
import transformers

from moodloop.demo import render, sample_bottle
from moodloop.embedding.quantization import quantized
from moodloop.runtime.errors import Invalid, quoted
from moodloop.runtime.models import BUNDLE_FORMAT, CARD_FILE, ModelCard, weights_file

# What Triton's ONNX Runtime back end reads.
_OPSET, _IR_VERSION = 20, 10


class _Encoder(torch.nn.Module):
    """From N × side × side × 3 bytes to the model's pooled features, at unit length."""

    mean: torch.Tensor
    std: torch.Tensor

    def __init__(self, model: torch.nn.Module, mean: Sequence[float], std: Sequence[float]) -> None:
        super().__init__()
        self.model = model
        self.register_buffer("mean", 255 * torch.tensor(mean).view(3, 1, 1))
        self.register_buffer("std", 255 * torch.tensor(std).view(3, 1, 1))

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        pixels = (images.permute(0, 3, 1, 2).to(self.mean.dtype) - self.mean) / self.std
        output = self.model(pixels)
        return torch.nn.functional.normalize(getattr(output, "pooler_output", output).flatten(1).float())


def export_encoder(source: str, side: int | None, name: str, folder: Path) -> None:
    """`source` is a Hugging Face name or a folder, in the layout of transformers or of timm."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    for library in ("torch.onnx", "onnxscript", "onnx_ir", "huggingface_hub"):
        logging.getLogger(library).setLevel(logging.ERROR)
    try:
        encoder, own_side = _load(source)
        side = side or own_side
        samples = np.array([cv2.resize(render(sample_bottle(n), 256), (side, side)) for n in range(8)], np.uint8)
        example = torch.from_numpy(samples[:2])
        with torch.no_grad():
            width = encoder(example).shape[1]
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise Invalid("BAD_ENCODER", f"The encoder {quoted(source)} cannot be loaded: {cause}") from error
    onnx.save(quantized(_to_onnx(encoder, example), samples), folder / weights_file("cpu"))
    onnx.save(_to_onnx(encoder.half(), example), folder / weights_file("gpu"))
    (folder / CARD_FILE).write_bytes(ModelCard(name, (side, side, 3), (width,), BUNDLE_FORMAT).dump())


def _load(source: str) -> tuple[_Encoder, int]:
    """Return the encoder, and the side of the images that it was trained on."""
    if transformers.AutoConfig.from_pretrained(source).model_type == "timm_wrapper":
        place = "local-dir" if Path(source).is_dir() else "hf-hub"
        network: Any = timm.create_model(f"{place}:{source}", pretrained=True, num_classes=0)
        config = network.pretrained_cfg
        return _Encoder(network, config["mean"], config["std"]).eval(), config["input_size"][-1]
    model = transformers.AutoModel.from_pretrained(source, attn_implementation="eager")
    processor = transformers.AutoImageProcessor.from_pretrained(source)
    size = getattr(processor, "crop_size", None) or processor.size
    encoder = _Encoder(getattr(model, "vision_model", model), processor.image_mean, processor.image_std)
    return encoder.eval(), size.get("height") or size["shortest_edge"]


def _to_onnx(encoder: _Encoder, example: torch.Tensor) -> onnx.ModelProto:
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            encoder,
            (example,),
            input_names=["images"],
            output_names=["output"],
            dynamic_shapes=({0: torch.export.Dim("batch")},),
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
