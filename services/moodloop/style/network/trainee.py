"""Fits the network to Gatys's style loss over the object.

The loss sees no ground, or the network would bleach the pattern to soften the outline. It has no content term, which
only flattened the pattern: a draft lays the object's own shading over it afterward.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from moodloop.imaging.picture import Pixels
from moodloop.learning.devices import autocast
from moodloop.learning.trainee import Evaluation, Example, Trainee
from moodloop.style.network.examples import product_shot
from moodloop.style.network.planes import COLLAGE, MASK, with_shares
from moodloop.style.network.retoucher import Retoucher
from moodloop.style.transfer.features import VggFeatures, to_pixels
from moodloop.style.transfer.losses import grams, style_loss
from moodloop.style.transfer.painting import PAINTER_SIDE
from moodloop.style.transfer.samples import at_side

_RATE = 2e-3
# A plain style starts with almost no loss, and its noise must pass neither for progress nor for divergence.
_FLOOR = 0.1
_RESTRAINT = 30


@dataclass(frozen=True)
class Target:
    """A style, and its Gram matrices at the size of the network's pattern."""

    motif: Pixels
    grams: Sequence[NDArray[Any]]

    @classmethod
    def of(cls, motif: Pixels, vgg: VggFeatures) -> Self:
        with autocast(vgg.mean.device):
            return cls(
                motif, [matrix[0].cpu().numpy() for matrix in grams(vgg(vgg.tensor(at_side(motif, PAINTER_SIDE))))]
            )


class StyleTrainee(Trainee):
    metric = "style_loss"
    longest_gradient = 1.0

    def __init__(
        self,
        network: Retoucher,
        vgg: VggFeatures,
        targets: Sequence[Target],
        examples: Sequence[Example],
        held_out: Sequence[Example],
        batch: int,
    ) -> None:
        self._vgg, self._examples, self._held_out, self._batch = vgg, examples, held_out, batch
        self._device = vgg.mean.device
        self.network = network.to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.modules = nn.ModuleDict({"network": network})
        self.optimizers = {"training": torch.optim.Adam(network.parameters(), _RATE, (0.9, 0.99), foreach=True)}
        self._motifs = [target.motif for target in targets]
        layers = zip(*(target.grams for target in targets), strict=True)
        self._grams = [[torch.from_numpy(matrix).to(self._device) for matrix in layer] for layer in layers]

    def losses(self, done: float, rng: np.random.Generator) -> Iterator[tuple[str, Tensor]]:
        batch = [self._examples[index] for index in rng.integers(len(self._examples), size=self._batch)]
        style, change, _ = self._judge(batch)
        # The logarithm gives a quiet style as much say as one whose losses are fifty times larger.
        yield "training", ((style + _FLOOR).log() + _RESTRAINT * change).mean()

    def evaluate(self) -> Evaluation:
        losses, samples = [], []
        for example in self._held_out:
            with autocast(self._device):
                style, _, painted = self._judge([example])
            losses.append(style.item() + _FLOOR)
            motif, picture = self._motifs[example["weights"].argmax()], example["picture"]
            samples += [at_side(motif, PAINTER_SIDE / 2), picture, product_shot(picture, to_pixels(painted))]
        rows = [samples[start : start + 6] for start in range(0, len(samples), 6)]
        return Evaluation({self.metric: np.exp(np.log(losses).mean())}, rows)

    def _judge(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor, Tensor]:
        """Return for each example the style loss, the mean squared change to its collage, and the painting."""
        inputs = [with_shares(example["planes"], list(example["weights"])) for example in batch]
        height, width = np.max([one.shape[:2] for one in inputs], axis=0)
        padded = [np.pad(one, ((0, height - len(one)), (0, width - one.shape[1]), (0, 0)), "edge") for one in inputs]
        planes = torch.tensor(np.stack(padded), device=self._device)
        collage, mask = (planes[..., part].permute(0, 3, 1, 2) / 255 for part in (COLLAGE, MASK))
        painted = self.network(planes).permute(0, 3, 1, 2) / 255
        change, painted = (painted - collage).square().mean((1, 2, 3)), painted.clamp(0, 1)
        targets = [torch.stack([_blend(layer, example["weights"]) for example in batch]) for layer in self._grams]
        return style_loss(grams(self._vgg(painted), mask), targets), change, painted


def _blend(matrices: Sequence[Tensor], weights: NDArray[Any]) -> Tensor:
    return torch.stack([float(weights[style]) * matrices[style] for style in np.flatnonzero(weights).tolist()]).sum(0)
