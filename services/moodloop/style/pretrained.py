"""Prepares the network whose features style transfer compares."""

from pathlib import Path

from moodloop.runtime.bundles import cached_bundle, loading
from moodloop.runtime.models import BUNDLE_FORMAT, CARD_FILE, ModelCard
from moodloop.runtime.pretrained import wanted_name
from moodloop.runtime.settings import ModelSettings

WEIGHTS_FILE = "weights.safetensors"


def fetch_features(settings: ModelSettings) -> Path:
    """Style transfer needs its gradients, so the bundle has weights for PyTorch and no ONNX."""
    name = wanted_name(settings, "style")

    def write(folder: Path) -> None:
        from moodloop.style.transfer.features import export_weights

        with loading("style model", settings.style_features) as source:
            export_weights(source, folder / WEIGHTS_FILE)
        (folder / CARD_FILE).write_bytes(ModelCard(name, (), (), BUNDLE_FORMAT, files=(WEIGHTS_FILE,)).dump())

    return cached_bundle(settings.cache_dir, name, write)
