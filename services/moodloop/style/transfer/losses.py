"""Gatys's losses, over a mask. `layers` is what `VggFeatures` returns, and `masks` is B×1×H×W from 0 to 1."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import avg_pool2d

# These give each layer about the same say, which keeps the colors that the first ones see.
_LAYER_WEIGHTS = (32.0, 2.0, 0.125, 0.125, 0.5)
# relu4_1
CONTENT_LAYER = 3
# The loss is `style_loss + CONTENT_WEIGHT * content_loss`.
CONTENT_WEIGHT = 0.05


def grams(layers: Sequence[Tensor], masks: Tensor | None = None) -> list[Tensor]:
    """Return for each layer the B×C×C mean product of its channels under the mask."""
    matrices = []
    for layer in layers:
        weights = _weights(layer, masks)
        rows = (layer * weights.sqrt().to(layer.dtype)).flatten(2)
        matrices.append((rows @ rows.mT).float())
    return matrices


def style_loss(matrices: Sequence[Tensor], targets: Sequence[Tensor]) -> Tensor:
    """Return for each of B images the mean squared difference of its Gram matrices, summed over the layers."""
    layers = zip(_LAYER_WEIGHTS, matrices, targets, strict=False)
    return torch.stack([weight * (matrix - target).square().mean((1, 2)) for weight, matrix, target in layers]).sum(0)


def content_loss(layers: Sequence[Tensor], originals: Sequence[Tensor], masks: Tensor | None = None) -> Tensor:
    """Return for each of B images the mean squared difference from its original at `CONTENT_LAYER`."""
    errors = (layers[CONTENT_LAYER].float() - originals[CONTENT_LAYER]).square().mean(1, keepdim=True)
    return (errors * _weights(errors, masks)).sum((1, 2, 3))


def _weights(layer: Tensor, masks: Tensor | None) -> Tensor:
    """Return the mask at the layer's size, with a sum of 1."""
    height, width = layer.shape[2:]
    if masks is None:
        return torch.full((1, 1, 1, 1), 1 / (height * width), device=layer.device)
    small = masks.float()
    while small.shape[2] > height or small.shape[3] > width:
        small = avg_pool2d(small, 2, ceil_mode=True)
    return small / small.sum((2, 3), keepdim=True).clamp(min=1e-6)
