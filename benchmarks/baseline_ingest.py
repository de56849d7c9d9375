"""The script that a user would write: Pillow, fp32 ResNet-50 at 224 px, and the paper's color descriptor."""

import time

import numpy as np
import timm
import torch
from PIL import Image

_BATCH = 32


def describe(files, side=224):
    """Return ResNet-50's features, the color descriptors, and the seconds that they took after a warm-up."""
    network = timm.create_model("resnet50.a1_in1k", pretrained=True, num_classes=0).eval()
    mean, std = (torch.tensor(network.pretrained_cfg[part]).view(3, 1, 1) for part in ("mean", "std"))
    features, colors = [], []
    with torch.inference_mode():
        network(torch.zeros(_BATCH, 3, side, side))
        started = time.perf_counter()
        for start in range(0, len(files), _BATCH):
            images = [Image.open(file).convert("RGB").resize((side, side)) for file in files[start : start + _BATCH]]
            pixels = torch.from_numpy(np.stack(images)).permute(0, 3, 1, 2) / 255
            features.append(network((pixels - mean) / std).numpy())
            colors += map(_color, images)
    return np.concatenate(features), np.array(colors), time.perf_counter() - started


def _color(image):
    hue, saturation, value = (np.asarray(image.convert("HSV"), np.float32) / 255).reshape(-1, 3).T
    return np.cos(2 * np.pi * hue).mean(), np.sin(2 * np.pi * hue).mean(), saturation.mean(), value.mean()
