"""Gradient descent on a painting's pixels."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn.functional import avg_pool2d, interpolate

from moodloop.imaging.filters import Image
from moodloop.imaging.picture import Pixels
from moodloop.learning.devices import autocast
from moodloop.style.transfer.features import VggFeatures, to_pixels
from moodloop.style.transfer.objective import Objective

_RATE = 0.007
_MOMENTUM = 0.8
# Gram matrices hold colors loosely, so broad areas are drawn back to those that they started with.
_COLOR_HOLD = 0.25


def descend(
    vgg: VggFeatures,
    start: Pixels,
    content: Pixels,
    mask: Image,
    samples: Sequence[tuple[Pixels, float]],
    steps: int,
    *,
    flat: bool,
) -> Iterator[Pixels]:
    """Yield the painting after each step. Unless it is `flat`, the loss sees it on the content's ground.

    Steps have a set length, so nothing diverges in bf16 as L-BFGS does. Adam would move every pixel as far as any
    other, which covers calm areas in grain.
    """
    painting, ground = vgg.tensor(start), vgg.tensor(content)
    first, share = painting.clone(), torch.tensor(mask, device=painting.device)
    with autocast(painting.device):
        objective = Objective(vgg, content, samples, mask)
    velocity = torch.zeros_like(painting)
    for step in range(steps):
        painting.requires_grad_()
        with autocast(painting.device):
            loss, _ = objective(painting if flat else ground.lerp(painting, share))
        velocity = _MOMENTUM * velocity + _direction(torch.autograd.grad(loss, painting)[0], share)
        pace = min(1, 2 * (1 - step / steps)) * (0.6 if flat else 1)
        painting = painting.detach() - _RATE * pace * velocity
        painting = (painting - _COLOR_HOLD * flat * _broad(painting - first)).clamp(0, 1)
        yield to_pixels(painting)


def _direction(gradient: Tensor, share: Tensor) -> Tensor:
    """Return a step of about unit size a pixel, with less of the colored speckle that VGG's gradients are full of."""
    gradient = gradient.mean(1, keepdim=True).lerp(gradient, 0.3)
    gradient = gradient + 8 * avg_pool2d(avg_pool2d(gradient, 3, 1, 1), 3, 1, 1)
    size = (gradient.square().mean(1).sum() / share.sum().clamp(min=1)).sqrt() + 1e-20
    return 2 * torch.tanh(gradient / (2 * size))


def _broad(images: Tensor) -> Tensor:
    return interpolate(avg_pool2d(images, 8, ceil_mode=True), images.shape[2:], mode="bilinear")
