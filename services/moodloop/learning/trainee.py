"""What the training loop needs of a network."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.optim import Optimizer
from torch.optim.swa_utils import AveragedModel

from moodloop.imaging.picture import Pixels

Example = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Evaluation:
    values: Mapping[str, float]
    samples: Sequence[Sequence[Pixels]]
    """The rows of the sample sheet, as H×W×3 pictures of any sizes."""


class Trainee:
    """Networks on their device, with their data, losses and metrics.

    A training goes on in a new trainee after every pause, so all that changes must be in `modules` or `optimizers`.
    Draw random numbers from PyTorch or from `rng`: the loop seeds both.
    """

    network: nn.Module
    """The one that is evaluated, and whose best weights are the result. It is part of `modules`."""
    modules: nn.ModuleDict
    optimizers: Mapping[str, Optimizer]
    """By the name of the loss that each one lowers."""
    metric: str
    """The value of an evaluation that judges the weights. Lower is better."""
    longest_gradient: float = math.inf

    def losses(self, done: float, rng: np.random.Generator) -> Iterator[tuple[str, Tensor]]:
        """Yield one step's losses by name, in mixed precision. Each is applied before the next is asked for.

        `done` is the share of the budget that is used, on which any schedule should hang.
        """
        raise NotImplementedError

    def evaluate(self) -> Evaluation:
        """Measure `network` on held-out examples, without gradients and with the same random numbers each time."""
        raise NotImplementedError

    def pace(self, done: float) -> float:
        """Return the factor on the optimizers' learning rates: a short rise, a plateau and a long fall."""
        return min(0.05 + done / 0.03, 1, 0.02 + (1 - done) / 0.6)


def moving_average(network: nn.Module, decay: float = 0.999) -> AveragedModel:
    """Return a copy, as `.module`, that trails the network with each `update_parameters(network)`.

    Its memory grows with the steps, since a time budget does not say how many there will be.
    """

    def blend(average: Tensor, latest: Tensor, steps: Tensor | int) -> Tensor:
        return average.lerp(latest, max(1 - decay, 9 / (int(steps) + 10)))

    return AveragedModel(network, avg_fn=blend).requires_grad_(False)
