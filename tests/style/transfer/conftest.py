import itertools

import pytest
import torch
from safetensors.torch import save_file

from moodloop.demo import Bottle, render
from moodloop.style.transfer import Look, Style
from moodloop.style.transfer.features import VggFeatures, export_weights
from tests.style.transfer.drawings import picture, spots


@pytest.fixture(scope="session")
def vgg(tmp_path_factory):
    """A narrow VGG16 with random weights, exported as the real one is."""
    folder = tmp_path_factory.mktemp("vgg")
    generator = torch.Generator().manual_seed(0)
    indexes = (0, 2, 5, 7, 10, 12, 14, 17, 19, 21, 24, 26, 28)
    weights = {}
    for index, (inputs, outputs) in zip(indexes, itertools.pairwise([3] + [8] * 13), strict=True):
        weights[f"features.{index}.weight"] = (
            torch.randn(outputs, inputs, 3, 3, generator=generator) / (4.5 * inputs) ** 0.5
        )
        weights[f"features.{index}.bias"] = torch.full((outputs,), 0.1)
    save_file(weights, folder / "model.safetensors")
    export_weights(str(folder), folder / "features.safetensors")
    network = VggFeatures(folder / "features.safetensors")
    return lambda: network


@pytest.fixture(scope="session")
def bottle():
    return picture(render(Bottle(material="lacquer", color="#c01020", label="none"), 128))


@pytest.fixture(scope="session")
def look():
    return Look((Style(spots((20, 60, 160), (90, 200, 190))),))
