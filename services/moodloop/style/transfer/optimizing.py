"""Gradient descent on pixels."""

from collections.abc import Iterator

import torch

from moodloop.imaging.picture import Mask, Pixels
from moodloop.learning.devices import autocast
from moodloop.style.transfer.features import VggFeatures, to_pixels
from moodloop.style.transfer.losses import CONTENT_WEIGHT, content_loss, grams, style_loss


def descend(vgg: VggFeatures, rgb: Pixels, mask: Mask, style: Pixels, steps: int) -> Iterator[Pixels]:
    image = vgg.tensor(rgb)
    masks = torch.tensor(mask, device=image.device)[None, None]
    with autocast(image.device):
        targets, originals = grams(vgg(vgg.tensor(style))), vgg(image)
    optimizer = torch.optim.Adam([image.requires_grad_()], 0.06)
    for _ in range(steps):
        optimizer.zero_grad()
        with autocast(image.device):
            layers = vgg(image)
            loss = style_loss(grams(layers, masks), targets) + CONTENT_WEIGHT * content_loss(layers, originals, masks)
        loss.backward()
        optimizer.step()
        yield to_pixels(image)
