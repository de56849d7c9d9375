import io
import itertools
import math

import numpy as np
import pytest
import torch
from PIL import Image
from torch import nn
from torch.nn.functional import softplus

from moodloop.learning.checkpoints import dump_checkpoint, load_checkpoint
from moodloop.learning.loop import MEASUREMENTS, Training
from moodloop.learning.trainee import Evaluation, Trainee, moving_average

PIXEL = np.zeros((4, 6, 3), np.uint8)


class Gan(Trainee):
    """Learns to draw points around (2, 2), with two optimizers and a moving average."""

    metric = "distance"

    def __init__(self):
        self.generator = nn.Linear(2, 2)
        self.critic = nn.Sequential(nn.Linear(2, 8), nn.Tanh(), nn.Linear(8, 1))
        self.average = moving_average(self.generator)
        self.network = self.average.module
        self.modules = nn.ModuleDict({"generator": self.generator, "critic": self.critic, "average": self.average})
        self.optimizers = {
            name: torch.optim.Adam(self.modules[name].parameters(), 0.03, (0.5, 0.9))
            for name in ("critic", "generator")
        }
        self.shares = []

    def losses(self, done, rng):
        self.shares.append(done)
        real, fake = torch.tensor(rng.normal(2, 0.5, (32, 2))).float(), self.generator(torch.randn(32, 2))
        yield "critic", (softplus(-self.critic(real)) + softplus(self.critic(fake.detach()))).mean()
        yield "generator", softplus(-self.critic(fake)).mean()
        self.average.update_parameters(self.generator)

    def evaluate(self):
        distance = (self.network(torch.randn(256, 2)).mean(0) - 2).norm()
        return Evaluation({"distance": distance}, [[PIXEL, PIXEL], [PIXEL[:2]]])


class Scripted(Gan):
    """Reports the scores that it is given, and notes the weights that it had at each."""

    def __init__(self, scores=(), broken=()):
        super().__init__()
        self.scores, self.broken, self.seen = itertools.chain(scores, itertools.repeat(1.5)), broken, []

    def losses(self, done, rng):
        for name, loss in super().losses(done, rng):
            yield name, loss * (math.nan if len(self.shares) in self.broken else 1)

    def evaluate(self):
        self.seen.append(self.network.bias.clone())
        return Evaluation({"distance": next(self.scores)}, [[PIXEL]])


def training(kind=Gan, budget=200, seed=0, **options):
    """On its clock every step and every measurement takes one second."""
    torch.manual_seed(0)
    return Training(kind(**options), budget, seed, itertools.count().__next__)


def measurements(run):
    return [found for found in run.run() if found]


def test_a_gan_learns_within_its_budget_and_is_measured_along_the_way():
    run = training()
    first, *_, last = found = measurements(run)
    assert last.values["distance"] < first.values["distance"] / 4
    assert set(last.values) == {"distance", "critic_loss", "generator_loss"}
    assert (first.step, last.seconds, run.standing.divergence) == (0, 201, "")
    assert 10 < len(found) <= MEASUREMENTS + 1
    assert run.trainee.shares == sorted(run.trainee.shares) and run.trainee.shares[-1] > 0.99
    assert Image.open(io.BytesIO(last.sheet)).format == "JPEG"


def test_a_resumed_training_ends_exactly_as_an_unbroken_one(tmp_path):
    whole, paused, resumed, other = training(budget=60), training(budget=60), training(budget=60), training(Gan, 60, 1)
    expected = measurements(whole)
    before = [found for found in itertools.islice(paused.run(), 33) if found]
    (path := tmp_path / "checkpoint.safetensors").write_bytes(dump_checkpoint(paused))
    load_checkpoint(resumed, path)
    assert before + measurements(resumed) == expected != measurements(other)
    torch.testing.assert_close(resumed.best, whole.best, rtol=0, atol=0)


def test_the_best_weights_are_kept_and_not_the_last():
    run = training(Scripted, 60, scores=[3, 2, 1])
    found = measurements(run)
    assert (run.standing.best_step, run.standing.divergence) == (found[2].step, "")
    assert torch.equal(run.best["bias"], run.trainee.seen[2]) and not torch.equal(*run.trainee.seen[2:4])


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"scores": [3, 1], "broken": range(20, 99)}, "at step 24: its loss or gradient was not a number"),
        ({"scores": [3, 1, math.nan]}, "held-out distance was not a number"),
        ({"scores": [3, 1, 4, 5, 6]}, "rose from 1 to 6"),
    ],
)
def test_divergence_stops_with_a_reason_and_keeps_the_best(options, reason):
    run = training(Scripted, **options)
    measurements(run)
    assert reason in run.standing.divergence and run.standing.seconds < 100
    assert torch.equal(run.best["bias"], run.trainee.seen[1])


def test_a_few_bad_steps_and_a_passing_relapse_are_outlived():
    run = training(Scripted, 80, scores=[3, 1, 9, 9, 2], broken={3, 4, 5, 9, 10, 11})
    measurements(run)
    assert not run.standing.divergence and run.standing.seconds > 80
    assert all(weight.isfinite().all() for weight in run.trainee.modules.parameters())


def test_the_smallest_budget_takes_one_step():
    assert [found.step for found in measurements(training(budget=0.01))] == [0, 1]
