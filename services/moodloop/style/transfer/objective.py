"""What an optimizer lowers."""

from collections.abc import Sequence

import torch
from torch import Tensor

from moodloop.imaging.filters import Image
from moodloop.imaging.picture import Pixels
from moodloop.style.transfer.features import VggFeatures
from moodloop.style.transfer.losses import CONTENT_LAYER, CONTENT_WEIGHT, content_loss, grams, style_loss


class Objective:
    """Gatys's loss for one content image and a blend of style samples, over a mask or else the whole frame."""

    def __init__(
        self, vgg: VggFeatures, content: Pixels, samples: Sequence[tuple[Pixels, float]], mask: Image | None = None
    ) -> None:
        self._vgg = vgg
        image = vgg.tensor(content)
        self._originals = vgg(image, CONTENT_LAYER + 1)
        self._masks = None if mask is None else torch.tensor(mask, device=image.device)[None, None]
        total = sum(weight for _, weight in samples)
        shares = [[weight / total * matrix for matrix in grams(vgg(vgg.tensor(rgb)))] for rgb, weight in samples]
        self._targets = [torch.stack(layer).sum(0) for layer in zip(*shares, strict=True)]

    def __call__(self, image: Tensor) -> tuple[Tensor, Tensor]:
        """Return the loss of a 1×3×H×W image, and the part of it that is style."""
        layers = self._vgg(image)
        style = style_loss(grams(layers, self._masks), self._targets)[0]
        return style + CONTENT_WEIGHT * content_loss(layers, self._originals, self._masks)[0], style
