"""VGG16's convolutions, as far as style transfer reads them."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from moodloop.imaging.picture import Pixels

# The convolutions of each block by their index in torchvision's `features`, up to conv5_1.
_BLOCKS = ((0, 2), (5, 7), (10, 12, 14), (17, 19, 21), (24,))
DEPTH = len(_BLOCKS)


class VggFeatures(nn.Module):
    """Frozen, and safe to share between threads. Move it with `.to(best_device())`.

    The layers take their widths from the file, so a narrow one with random weights serves in tests.
    """

    mean: Tensor
    deviation: Tensor

    def __init__(self, path: Path) -> None:
        super().__init__()
        weights = load_file(path)
        self.convolutions = nn.ModuleDict()
        for index in (index for block in _BLOCKS for index in block):
            outputs, inputs = weights[f"{index}.weight"].shape[:2]
            self.convolutions[str(index)] = nn.Conv2d(inputs, outputs, 3, padding=1, device="meta")
        self.convolutions.load_state_dict(weights, assign=True)
        self.register_buffer("mean", torch.tensor([0.485, 0.456, 0.406]).view(3, 1, 1))
        self.register_buffer("deviation", torch.tensor([0.229, 0.224, 0.225]).view(3, 1, 1))
        self.requires_grad_(False).to(memory_format=torch.channels_last)

    def forward(self, images: Tensor, depth: int = DEPTH) -> list[Tensor]:
        """Map B×3×H×W sRGB from 0 to 1 to relu1_1, relu2_1 and so on, `depth` of them."""
        x = ((images - self.mean) / self.deviation).contiguous(memory_format=torch.channels_last)
        layers = []
        for first, *rest in _BLOCKS:
            x = self.convolutions[str(first)](x).relu_()
            layers.append(x)
            if len(layers) == depth:
                break
            for index in rest:
                x = self.convolutions[str(index)](x).relu_()
            x = nn.functional.max_pool2d(x, 2, ceil_mode=True)
        return layers

    def tensor(self, rgb: Pixels) -> Tensor:
        """Return H×W×3 pixels as a batch of one on this network's device."""
        return torch.tensor(rgb.copy(), device=self.mean.device)[None].permute(0, 3, 1, 2) / 255


def to_pixels(images: Tensor) -> Pixels:
    """Return the first of B×3×H×W images as H×W×3 pixels."""
    return (images.detach()[0].clamp(0, 1) * 255).round().byte().permute(1, 2, 0).contiguous().cpu().numpy()


def export_weights(source: str, path: Path) -> None:
    """Write the file that `VggFeatures` reads. `source` is a Hugging Face name or a folder, in timm's layout."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    name = "model.safetensors"
    whole = Path(source) / name if Path(source).is_dir() else hf_hub_download(source, name)
    keys = [f"{index}.{kind}" for block in _BLOCKS for index in block for kind in ("weight", "bias")]
    with safe_open(whole, "pt") as file:
        if not {f"features.{key}" for key in keys} <= set(file.keys()):
            raise ValueError(f"{source} is not a VGG16. Use timm/vgg16.tv_in1k or a copy of it.")
        save_file({key: file.get_tensor(f"features.{key}") for key in keys}, path, {"version": "1"})
