"""Gatys, Ecker and Bethge's optimization as they published it."""

import math
from collections.abc import Callable, Sequence

import torch

from moodloop.imaging.picture import Pixels
from moodloop.style.transfer.features import VggFeatures, to_pixels
from moodloop.style.transfer.objective import Objective

STEPS = 300
# L-BFGS has absolute thresholds, below which it stops learning the curvature.
_GAIN = 1e4


def optimize_frame(
    vgg: VggFeatures, content: Pixels, samples: Sequence[tuple[Pixels, float]], report: Callable[[float, Pixels], None]
) -> Pixels:
    """Run L-BFGS in fp32 from the content image. Without a line search it can diverge, so return its best step."""
    objective = Objective(vgg, content, samples)
    image = vgg.tensor(content).contiguous().requires_grad_()
    optimizer = torch.optim.LBFGS([image], max_iter=1, tolerance_grad=0, tolerance_change=0)
    best, lowest = content, math.inf

    def evaluate() -> float:
        nonlocal best, lowest
        optimizer.zero_grad()
        loss = _GAIN * objective(image)[0]
        loss.backward()
        if loss.item() < lowest:
            best, lowest = to_pixels(image), loss.item()
        return loss.item()

    for step in range(STEPS):
        if not math.isfinite(optimizer.step(evaluate)):
            break
        report((step + 1) / STEPS, best)
    return best
