"""Gradient descent on a painting's pixels."""

from collections.abc import Iterator, Sequence

import torch
from torch.nn.functional import interpolate

from moodloop.imaging.filters import Image
from moodloop.imaging.picture import Pixels
from moodloop.learning.devices import autocast
from moodloop.style.transfer.features import VggFeatures, to_pixels
from moodloop.style.transfer.objective import Objective

_RATE = 0.02
_C = (0.5, 0.3)


def descend(
    vgg: VggFeatures, start: Pixels, content: Pixels, mask: Image, samples: Sequence[tuple[Pixels, float]], steps: int
) -> Iterator[Pixels]:
    """Yield the painting after each step. The loss sees it on the content's ground, as it will be shown.

    Adam bears bf16's noise, which L-BFGS does not. It moves a pyramid of corrections, so broad changes come as fast as
    fine ones.
    """
    first, ground = vgg.tensor(start), vgg.tensor(content)
    share = torch.tensor(mask, device=first.device)
    with autocast(first.device):
        objective = Objective(vgg, content, samples, mask)
    height, width = mask.shape
    pyramid = [first.new_zeros(1, 3, -(-height // step), -(-width // step)).requires_grad_() for step in (1, 2, 4)]

    def painting() -> torch.Tensor:
        return (
            first
            + pyramid[0]
            + sum(
                c * interpolate(level, (height, width), mode="bilinear")
                for c, level in zip(_C, pyramid[1:], strict=True)
            )
        )

    optimizer = torch.optim.Adam(pyramid, _RATE, (0.7, 0.95), 1e-12)
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = _RATE * min(1, 2 * (1 - step / steps))
        optimizer.zero_grad()
        with autocast(first.device):
            loss, _ = objective(ground.lerp(painting().clamp(0, 1), share))
        loss.backward()
        optimizer.step()
        yield to_pixels(painting())
