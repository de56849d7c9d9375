"""A paused training as one safetensors file."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import safetensors.torch
from torch import Tensor

from moodloop.learning.loop import Standing, Training

_FORMAT = "1"


def dump_checkpoint(training: Training) -> bytes:
    trainee = training.trainee
    tensors = {f"modules/{name}": tensor for name, tensor in trainee.modules.state_dict().items()}
    tensors |= {f"best/{name}": tensor for name, tensor in training.best.items()}
    for loss, optimizer in trainee.optimizers.items():
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizers/{loss}/{index}/{name}": tensor for name, tensor in state.items()}
    return dump_tensors(tensors, standing=json.dumps(asdict(training.standing)))


def load_checkpoint(training: Training, path: Path) -> None:
    """Bring a new training, on any device, to where the checkpoint's was."""
    with safetensors.safe_open(path, "pt") as file:
        notes = file.metadata()
    if notes["format"] != _FORMAT:
        raise ValueError(f"the checkpoint has format {notes['format']}, and this moodloop reads {_FORMAT}.")
    tensors = safetensors.torch.load(path.read_bytes())
    training.standing = Standing(**json.loads(notes["standing"]))
    training.best = _under(tensors, "best/")
    training.trainee.modules.load_state_dict(_under(tensors, "modules/"))
    for loss, optimizer in training.trainee.optimizers.items():
        state: defaultdict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in _under(tensors, f"optimizers/{loss}/").items():
            index, name = key.split("/")
            state[int(index)][name] = tensor
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})


def dump_tensors(tensors: Mapping[str, Tensor], **notes: str) -> bytes:
    # The format takes neither shared memory nor channels-last strides.
    plain = {name: tensor.to("cpu", copy=True).contiguous() for name, tensor in tensors.items()}
    return safetensors.torch.save(plain, {"format": _FORMAT, **notes})


def _under(tensors: Mapping[str, Tensor], prefix: str) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}
