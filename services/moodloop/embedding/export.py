"""Turns a pretrained encoder into a bundle: its card, and ONNX files for a CPU and for a GPU.

This is the only part of embedding that needs PyTorch or a network connection.
"""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

# It is read on import.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import cv2
import numpy as np
import timm
import torch
import transformers
from numpy.typing import NDArray
from tokenizers import Tokenizer

from moodloop.demo import render, sample_bottle
from moodloop.embedding.quantization import quantized
from moodloop.embedding.tokens import TOKENIZER_FILE, to_tokens
from moodloop.learning.export import to_onnx
from moodloop.runtime.bundles import loading, write_bundle
from moodloop.runtime.models import BUNDLE_FORMAT, NETWORK_FILES, ModelCard

_SAMPLE_TEXTS = (
    "red",
    "a wooden table",
    "dark green glass with a gold cap",
    "white canvas shoe, rubber sole",
    "an old bronze figure of a horse",
    "round steel watch on a black strap",
    "something soft, striped and playful for a summer by the sea, in pale yellow or coral",
    "Our new range should feel calm and exact. Think of frosted surfaces, square shoulders and small silver type.",
)

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
logging.getLogger("huggingface_hub").setLevel(logging.ERROR)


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


class _WordTower(torch.nn.Module):
    """From N × length tokens to the model's pooled features, at unit length."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.normalize(self.model(tokens).pooler_output.float())


def export_encoder(source: str, side: int | None, name: str, folder: Path, what: str = "encoder") -> None:
    """`source` is a Hugging Face name or a folder, in the layout of transformers or of timm."""
    with loading(what, source) as place:
        encoder, own_side = load_encoder(place)
        side = side or own_side
        samples = np.array([cv2.resize(render(sample_bottle(n), 256), (side, side)) for n in range(8)], np.uint8)
        card = ModelCard(name, (side, side, 3), _output_shape(encoder, samples), BUNDLE_FORMAT)
    _export(encoder, samples, card, folder)


def export_words(source: str, name: str, folder: Path) -> None:
    with loading("text model", source) as place:
        tower, tokenizer = load_words(place)
        samples = np.concatenate([to_tokens(tokenizer, text) for text in _SAMPLE_TEXTS])
        shape, files = _output_shape(tower, samples), (*NETWORK_FILES, TOKENIZER_FILE)
    tokenizer.save(str(folder / TOKENIZER_FILE))
    card = ModelCard(name, samples.shape[1:], shape, BUNDLE_FORMAT, input_type="int64", files=files)
    _export(tower, samples, card, folder)


def _output_shape(network: torch.nn.Module, samples: NDArray[Any]) -> tuple[int, ...]:
    with torch.no_grad():
        return tuple(network(torch.from_numpy(samples[:1])).shape[1:])


def _export(network: torch.nn.Module, samples: NDArray[Any], card: ModelCard, folder: Path) -> None:
    example = torch.from_numpy(samples[:2])
    write_bundle(folder, card, quantized(to_onnx(network, example), samples), to_onnx(network.half(), example))


def load_words(source: str) -> tuple[_WordTower, Tokenizer]:
    """Return a SigLIP's word tower, and its tokenizer set to pad as in training."""
    model = transformers.AutoModel.from_pretrained(source, attn_implementation="eager")
    if not isinstance(model, transformers.SiglipModel):
        raise ValueError("it is not a SigLIP model")
    length = model.text_model.config.max_position_embeddings
    tokenizer = Tokenizer.from_file(str(transformers.utils.hub.cached_file(source, TOKENIZER_FILE)))
    # SigLIP pads with its end token, and SigLIP 2 has a token for it.
    pad = "<pad>" if tokenizer.token_to_id("<eos>") is not None else "</s>"
    tokenizer.enable_padding(length=length, pad_token=pad, pad_id=tokenizer.token_to_id(pad))
    tokenizer.enable_truncation(length)
    return _WordTower(model.text_model).eval(), tokenizer


def load_encoder(source: str) -> tuple[_Encoder, int]:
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
