"""The network. It does in one pass what the optimizer does to a collage in many steps.

Starting from the styles' own patches leaves it little to learn, so minutes on a CPU are enough, and a pattern has
real motifs that a network this small could never draw.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import avg_pool2d, interpolate, relu

from moodloop.style.network.planes import COLLAGE, MASK, MAX_STYLES, SHARES, SQUARE

_SUMMARY = 32


class Retoucher(nn.Module):
    """A U-Net from B×H×W×5 planes to B×H×W×3 levels, which are not clipped. Untrained, it returns the collage."""

    def __init__(self, width: int, blocks: int) -> None:
        super().__init__()
        self.summary = nn.Linear(MAX_STYLES + 2 * SHARES, _SUMMARY)
        self.first = _Layer(SHARES, width)
        self.down = nn.ModuleList([_Layer(width, 2 * width, 2), _Layer(2 * width, 4 * width, 2)])
        self.middle = nn.ModuleList(_Layer(4 * width, 4 * width) for _ in range(blocks))
        self.narrow = nn.ModuleList([nn.Conv2d(4 * width, 2 * width, 1), nn.Conv2d(2 * width, width, 1)])
        self.up = nn.ModuleList([_Layer(2 * width, 2 * width), _Layer(width, width)])
        self.last = nn.Conv2d(width, 3, 3, padding=1, bias=False)
        nn.init.normal_(self.summary.weight, std=0.15)
        nn.init.zeros_(self.last.weight)

    def forward(self, planes: Tensor) -> Tensor:
        pictures = planes[..., :SHARES].float().permute(0, 3, 1, 2) / 255
        mask = pictures[:, MASK]
        area = mask.mean((2, 3), keepdim=True) + 1e-4
        mean = (pictures * mask).mean((2, 3), keepdim=True) / area
        spread = ((pictures - mean).abs() * mask).mean((2, 3), keepdim=True) / area
        shares = planes[:, :SQUARE, :SQUARE, SHARES].float() / 64
        summary = self.summary(torch.cat([part.flatten(1) for part in (shares, mean, spread)], 1))
        x, skips = self.first(4 * (pictures - mean), summary), []
        for layer in self.down:
            skips.append(x)
            x = layer(x, summary)
        for layer in self.middle:
            x = x + 0.5 * layer(x, summary)
        for narrow, layer in zip(self.narrow, self.up, strict=True):
            skip = skips.pop()
            # A transposed convolution would leave a checkerboard.
            x = layer(skip + interpolate(narrow(x), skip.shape[2:], mode="bilinear"), summary)
        change = 0.2 * self.last(x).float()
        # The collage has the style's true colors. Changes that are fine and mostly of tone cannot blotch them.
        change = change - interpolate(avg_pool2d(change, 8), change.shape[2:], mode="bilinear")
        change = 0.3 * change + 0.7 * change.mean(1, keepdim=True)
        return 255 * (pictures[:, COLLAGE] + change).permute(0, 2, 3, 1)


class _Layer(nn.Module):
    """A convolution whose channels the summary of the styles and the picture scales and shifts."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, 3, stride, 1)
        self.steering = nn.Linear(_SUMMARY, 2 * outputs)
        nn.init.kaiming_normal_(self.convolution.weight, nonlinearity="linear")
        nn.init.zeros_(self.steering.weight)

    def forward(self, x: Tensor, summary: Tensor) -> Tensor:
        gain, shift = (0.3 * self.steering(summary))[..., None, None].chunk(2, 1)
        return relu(self.convolution(x) * (1 + gain) + shift)
