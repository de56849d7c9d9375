"""The networks that a deployment has. Their cards are in Redis and their weights in the object store."""

from pathlib import Path
from typing import Literal

from moodloop.runtime.database import Database, Record, load
from moodloop.runtime.errors import Unavailable
from moodloop.runtime.objects import Objects

Device = Literal["cpu", "gpu"]
DEVICES: tuple[Device, ...] = ("cpu", "gpu")
CARD_FILE = "card.json"


class ModelCard(Record, frozen=True):
    """A network from a batch of 8-bit images, named "images", to a batch of floats, named "output"."""

    name: str
    """Changes whenever the outputs would, so it is the version too."""
    input_shape: tuple[int, ...]
    output_shape: tuple[int, ...]
    format: int

    def weights_key(self, device: Device) -> str:
        return f"models/{self.name}/{weights_file(device)}"


def weights_file(device: Device) -> str:
    return f"{device}.onnx"


def publish_encoder(db: Database, objects: Objects, bundle: Path) -> ModelCard:
    """Make the model in a bundle folder the deployment's `look` encoder."""
    card = load(ModelCard, (bundle / CARD_FILE).read_bytes())
    present = objects.keys(f"models/{card.name}")
    for device in DEVICES:
        if card.weights_key(device) not in present:
            objects.put(card.weights_key(device), bundle / weights_file(device))
    db.set("encoder", card.dump())
    return card


def current_encoder(db: Database) -> ModelCard:
    if not (stored := db.get("encoder")):
        raise Unavailable(
            "NO_ENCODER", "The image encoder is not there yet. `moodloop models fetch` adds it."
        )
    return load(ModelCard, stored)
