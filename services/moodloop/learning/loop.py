"""The training loop: it spends a budget of time, and can be paused after any step."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor

from moodloop.learning.devices import autocast
from moodloop.learning.sheets import sample_sheet
from moodloop.learning.trainee import Trainee

MEASUREMENTS = 16
_TRAINING_PER_MEASURING = 12
_MOST_BAD_STEPS = 5
_MOST_RELAPSES = 3


@dataclass(frozen=True)
class Measurement:
    step: int
    seconds: float
    values: dict[str, float]
    """The held-out metrics, and the mean of each loss since the measurement before. All are finite."""
    sheet: bytes
    """A JPEG."""


@dataclass
class Standing:
    """How far a training has come. `seed` and `step` are its whole random state, on any device."""

    seed: int
    step: int = 0
    seconds: float = 0
    measure_at: float = 0
    scores: list[float] = field(default_factory=list)
    best_step: int = 0
    losses: dict[str, list[float]] = field(default_factory=dict)
    """The sum and the count of each since the last measurement."""
    bad_steps: int = 0
    is_over: bool = False
    divergence: str = ""
    """Why it ended before its budget did, if it did."""


class Training:
    def __init__(self, trainee: Trainee, budget: float, seed: int, clock: Callable[[], float] = time.monotonic) -> None:
        """`budget` is in the clock's seconds, and covers measuring too."""
        self.trainee, self.budget, self._clock = trainee, budget, clock
        self.standing = Standing(seed)
        self.best: dict[str, Tensor] = {}
        """The weights that `trainee.network` had at its best measurement."""
        self._device = next(trainee.network.parameters()).device
        self._rates = {name: [group["lr"] for group in o.param_groups] for name, o in trainee.optimizers.items()}

    def run(self) -> Iterator[Measurement | None]:
        """Yield after each step or measurement until the training is over. Time between them is not counted."""
        standing = self.standing
        while not standing.is_over:
            started = self._clock()
            if standing.seconds < standing.measure_at:
                self._step()
                standing.seconds += self._clock() - started
                yield None
            else:
                yield self._measure(started)

    def _step(self) -> None:
        trainee, standing = self.trainee, self.standing
        done = min(standing.seconds / self.budget, 1)
        standing.step += 1
        trainee.modules.train()
        losses, is_sound = trainee.losses(done, self._seeded(standing.step)), True
        while True:
            with autocast(self._device):
                if not (found := next(losses, None)):
                    break
            is_sound &= self._descend(*found, trainee.pace(done))
        standing.bad_steps = 0 if is_sound else standing.bad_steps + 1
        if standing.bad_steps == _MOST_BAD_STEPS:
            self._diverged(f"its loss or gradient was not a number for {_MOST_BAD_STEPS} steps in a row")

    def _descend(self, name: str, loss: Tensor, pace: float) -> bool:
        """Leave the weights alone and return False if the gradient is not finite."""
        optimizer = self.trainee.optimizers[name]
        weights = [weight for group in optimizer.param_groups for weight in group["params"]]
        optimizer.zero_grad()
        loss.backward(inputs=weights)
        length = torch.nn.utils.clip_grad_norm_(weights, self.trainee.longest_gradient)
        if not math.isfinite((value := loss.item()) + length.item()):
            return False
        for group, rate in zip(optimizer.param_groups, self._rates[name], strict=True):
            group["lr"] = rate * pace
        optimizer.step()
        total, count = self.standing.losses.get(name, (0, 0))
        self.standing.losses[name] = [total + value, count + 1]
        return True

    def _measure(self, started: float) -> Measurement | None:
        trainee, standing = self.trainee, self.standing
        self._seeded(0)
        trainee.modules.eval()
        with torch.no_grad():
            evaluation = trainee.evaluate()
        values = {f"{name}_loss": total / count for name, (total, count) in standing.losses.items()}
        values |= {name: float(value) for name, value in evaluation.values.items() if math.isfinite(value)}
        sheet, standing.losses = sample_sheet(evaluation.samples), {}
        standing.seconds += (spent := self._clock() - started)
        # However small the budget, there is a step to measure.
        standing.is_over = standing.step > 0 and standing.seconds >= self.budget
        left = max(self.budget - standing.seconds, 1e-6)
        gap = max(self.budget / MEASUREMENTS, _TRAINING_PER_MEASURING * spent)
        standing.measure_at = standing.seconds + (gap if left > 1.5 * gap else left)
        if trainee.metric not in values:
            self._diverged(f"its held-out {trainee.metric} was not a number")
            return None
        self._judge(values[trainee.metric])
        return Measurement(standing.step, standing.seconds, values, sheet)

    def _judge(self, score: float) -> None:
        scores = self.standing.scores
        if score < min(scores, default=math.inf):
            self.standing.best_step = self.standing.step
            self.best = {name: part.to("cpu", copy=True) for name, part in self.trainee.network.state_dict().items()}
        scores.append(score)
        # Adversarial training wavers, so only the loss of most of the ground that was gained counts.
        best = min(scores)
        if min(scores[-_MOST_RELAPSES:]) > best + max(2 * abs(best), (scores[0] - best) / 2):
            self._diverged(f"its held-out {self.trainee.metric} rose from {best:.3g} to {score:.3g} and stayed high")

    def _diverged(self, cause: str) -> None:
        self.standing.is_over = True
        self.standing.divergence = f"Training diverged at step {self.standing.step:,}: {cause}."

    def _seeded(self, step: int) -> np.random.Generator:
        rng = np.random.default_rng([self.standing.seed, step])
        torch.manual_seed(rng.integers(2**63))
        return rng
