"""The networks that a deployment has. Their cards are in Redis and their weights in the object store."""

import re
import time
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from moodloop.runtime.database import Database, Record, load, tenant_key
from moodloop.runtime.errors import Invalid, Unavailable
from moodloop.runtime.names import not_found
from moodloop.runtime.objects import Objects

Device = Literal["cpu", "gpu"]
CARD_FILE = "card.json"
BUNDLE_FORMAT = 2
NETWORK_FILES = ("cpu.onnx", "gpu.onnx")
_IN_USE = "models-in-use"


class ModelCard(Record, frozen=True):
    """A network from a batch named "input" to a batch of floats named "output".

    The shapes leave the batch out, and -1 in one stands for any size.
    """

    name: str
    """Changes whenever the outputs would, so it is the version too."""
    input_shape: tuple[int, ...]
    output_shape: tuple[int, ...]
    format: int
    tenant: str = ""
    """Whose it is. A pretrained model is everyone's."""
    input_type: Literal["uint8", "int64", "float32"] = "uint8"
    files: tuple[str, ...] = NETWORK_FILES
    """What its bundle has beside the card."""

    @property
    def served_name(self) -> str:
        return f"{self.tenant}.{self.name}" if self.tenant else self.name

    @property
    def folder_key(self) -> str:
        return (f"tenants/{self.tenant}/" if self.tenant else "") + f"models/{self.name}"

    def file_key(self, file: str) -> str:
        return f"{self.folder_key}/{file}"

    def weights_key(self, device: Device) -> str:
        return self.file_key(weights_file(device))

    def check_user(self, tenant: str) -> None:
        if self.tenant not in ("", tenant):
            raise not_found("model", self.name)


def weights_file(device: Device) -> str:
    return f"{device}.onnx"


def publish_encoder(db: Database, objects: Objects, bundle: Path) -> ModelCard:
    """Make the model in a bundle folder the deployment's `look` encoder."""
    card = upload_bundle(objects, bundle)
    db.set("encoder", card.dump())
    return card


def current_encoder(db: Database) -> ModelCard:
    if not (stored := db.get("encoder")):
        raise Unavailable("NO_ENCODER", "The image encoder is not there yet. `moodloop models fetch` adds it.")
    return load(ModelCard, stored)


def has_encoder(db: Database, name: str) -> bool:
    return bool(db.exists("encoder")) and current_encoder(db).name == name


def publish_model(db: Database, objects: Objects, tenant: str, bundle: Path) -> ModelCard:
    """Give a tenant the model in a bundle folder. Every replica loads it when it is first used."""
    card = upload_bundle(objects, bundle, tenant)
    db.hset(tenant_key(tenant, "models"), card.name, card.dump())
    return card


def get_model(db: Database, tenant: str, name: str) -> ModelCard:
    if not (stored := db.hget(tenant_key(tenant, "models"), name)):
        raise not_found("model", name)
    return load(ModelCard, stored)


def mark_in_use(db: Database, card: ModelCard) -> None:
    db.zadd(_IN_USE, {card.dump(): time.time()})


def models_in_use(db: Database, idle_seconds: float) -> list[ModelCard]:
    db.zremrangebyscore(_IN_USE, "-inf", time.time() - idle_seconds)
    return [load(ModelCard, stored) for stored in db.zrange(_IN_USE, 0, -1)]


def read_card(bundle: Path) -> ModelCard:
    card = load(ModelCard, (bundle / CARD_FILE).read_bytes())
    is_plain = re.fullmatch(r"[a-z0-9-]+", card.name) and all(Path(file).name == file for file in card.files)
    if card.format != BUNDLE_FORMAT or not is_plain or not all((bundle / file).is_file() for file in card.files):
        raise Invalid("BAD_BUNDLE", f"{bundle} is not a whole bundle of format {BUNDLE_FORMAT}. Fetch it again.")
    return card


def upload_bundle(objects: Objects, bundle: Path, tenant: str = "") -> ModelCard:
    card = replace(read_card(bundle), tenant=tenant)
    stored = objects.keys(card.folder_key)
    for file in card.files:
        if card.file_key(file) not in stored:
            objects.put(card.file_key(file), bundle / file)
    return card
