import itertools

import numpy as np
import pytest
import torch

from moodloop.demo import render, sample_bottle
from moodloop.imaging import Picture
from moodloop.imaging.filters import blur
from moodloop.learning.loop import Training
from moodloop.style.network.examples import make_example
from moodloop.style.network.planes import COLLAGE, MASK, MAX_STYLES, with_shares
from moodloop.style.network.retoucher import Retoucher
from moodloop.style.network.trainee import StyleTrainee, Target
from moodloop.style.transfer.features import VggFeatures, export_weights
from tests.stacks.small_models import write_style_model

Y, X = np.mgrid[:256, :256]
STRIPES = np.uint8([[200, 30, 30], [250, 220, 160]])[(X + Y) // 9 % 2]
CHECKS = np.uint8([[10, 30, 120], [90, 200, 230]])[(X // 12 + Y // 12) % 2]


@pytest.fixture(scope="module")
def examples():
    bottles = [Picture(render(sample_bottle(seed), 128), None, 128, 128, "") for seed in range(2)]
    rngs = [None, None, np.random.default_rng(0)]
    return [make_example(bottles[index // 2], [STRIPES, CHECKS], index, rng) for index, rng in enumerate(rngs)]


@pytest.fixture(scope="module")
def trained(examples, tmp_path_factory):
    folder = write_style_model(tmp_path_factory.mktemp("vgg"))
    export_weights(str(folder), folder / "features.safetensors")
    vgg = VggFeatures(folder / "features.safetensors")
    torch.manual_seed(0)
    targets = [Target.of(motif, vgg) for motif in (STRIPES, CHECKS)]
    trainee = StyleTrainee(Retoucher(8, 1), vgg, targets, examples[:3], examples[:2], 2)
    return trainee.network, [found for found in Training(trainee, 16, 0, itertools.count().__next__).run() if found]


def painted(network, planes, weights):
    with torch.no_grad():
        return network(torch.tensor(with_shares(planes, weights))[None])[0].numpy()


def test_an_untrained_network_already_paints_each_style_in_its_own_colors(examples):
    for example, motif in zip(examples, (STRIPES, CHECKS), strict=False):
        inside = example["planes"][..., MASK][..., 0] > 0
        levels = painted(Retoucher(8, 1), example["planes"], example["weights"])[inside]
        assert np.abs(levels.mean(0) - motif.mean((0, 1))).max() < 25 and levels.std(0).max() > 30


def test_training_lowers_the_style_loss_and_leaves_broad_colors_alone(trained, examples):
    network, (first, *_, last) = trained
    assert last.values["style_loss"] < first.values["style_loss"]
    planes = examples[0]["planes"]
    change = painted(network, planes, [1, 0]) - planes[..., COLLAGE]
    assert np.abs(blur(change, 16)).mean() < 0.1 * np.abs(change).mean()


def test_every_styles_share_steers_the_network(trained, examples):
    first, last = np.eye(MAX_STYLES)[[0, -1]]
    results = [painted(trained[0], examples[0]["planes"], weights) for weights in (first, last, first + last)]
    assert not any(np.array_equal(*pair) for pair in itertools.combinations(results, 2))
