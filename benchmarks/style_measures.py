"""The figures by which style transfer is compared with its baseline, as functions of H×W×3 pixels."""

import math
from dataclasses import dataclass, replace

import torch

from moodloop.imaging import WORK_SIDE, bounds, find_object
from moodloop.style.transfer.objective import Objective
from moodloop.style.transfer.samples import style_sample


@dataclass(frozen=True)
class Losses:
    total: float
    style: float


class Judge:
    """Gatys's loss in fp32 over the object of `content`, a `Picture` of up to 256 px, against the `Picture` `style`.

    Each result is measured as it was delivered, with whatever ground it has.
    """

    def __init__(self, vgg, content, style):
        mask = find_object(content)
        self._vgg = vgg
        self._objective = Objective(vgg, content.rgb, [(style_sample(style, max(mask[bounds(mask)].shape)), 1)], mask)
        self.original = self.losses(content.rgb)

    def losses(self, rgb):
        with torch.no_grad():
            return Losses(*map(float, self._objective(self._vgg.tensor(rgb))))

    def share_of_fall(self, rgb, baseline):
        """Return how far the style loss fell from the original's, as a share of the baseline's fall.

        The baseline matches the style over the frame, and over the object its loss can rise. Then any fall is infinite.
        """
        ours, theirs = (self.original.style - self.losses(pixels).style for pixels in (rgb, baseline))
        return ours / theirs if theirs > 0 else math.copysign(math.inf, ours)


def outline_iou(content, rgb):
    """Return the overlap of the objects found, each on its own, in the `Picture` and in its restyled pixels."""
    before, after = (find_object(picture.resized(WORK_SIDE)) for picture in (content, replace(content, rgb=rgb)))
    return float((before & after).sum() / (before | after).sum())
