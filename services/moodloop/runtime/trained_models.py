"""The records of the networks that tenants train, and where their files are. This needs no NumPy."""

from typing import Any, Literal

import msgspec

from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Database, Record, load, tenant_key
from moodloop.runtime.errors import WrongState
from moodloop.runtime.names import last_part, not_found
from moodloop.runtime.times import MINUTE, timestamp
from moodloop.v1 import models_pb2 as pb

UNSETTLED = "trainings"
"""A set of "TENANT:MODEL", for the models whose training may still have working files."""


class Measured(Record, frozen=True):
    step: int
    seconds: float
    values: dict[str, float]


class TrainedModel(Record, frozen=True):
    tenant: str
    kind: str
    version: int
    catalog: str
    """Its uid."""
    catalog_name: str
    operation: str
    created: float
    budget: float
    """In seconds."""
    seed: int
    images: tuple[str, ...] = ()
    settings: dict[str, Any] = msgspec.field(default_factory=dict)
    """Whatever else its kind was asked for."""
    state: Literal["training", "ready", "failed", "canceled"] = "training"
    note: str = ""
    effort: float = 0
    """The budget in seconds of one core, on the first worker that took it up. It sets the network's size."""
    checkpoint: str = ""
    seconds: float = 0
    metric: str = ""
    history: tuple[Measured, ...] = ()
    best_step: int = 0
    parameters: int = 0
    size: int = 0

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.version}"

    @property
    def name(self) -> str:
        return f"models/{self.id}"

    @property
    def slot(self) -> str:
        """One model is chosen among those that share this."""
        return f"{self.kind}:{self.catalog}"

    @property
    def folder(self) -> str:
        return model_folder(self.tenant, self.id)

    @property
    def working_folder(self) -> str:
        return f"{self.folder}/training"

    @property
    def weights_key(self) -> str:
        """Of its PyTorch weights, for work that needs gradients."""
        return f"{self.folder}/weights.safetensors"


def records_key(tenant: str) -> str:
    return tenant_key(tenant, "trained-models")


def chosen_key(tenant: str) -> str:
    """Name the hash of the chosen model's id in each slot."""
    return tenant_key(tenant, "chosen-models")


def model_folder(tenant: str, model: str) -> str:
    return f"tenants/{tenant}/models/{model}"


def sheet_key(tenant: str, model: str, step: int) -> str:
    return f"{model_folder(tenant, model)}/sheets/{step}.jpeg"


def find_trained(db: Database, tenant: str, model: str) -> TrainedModel | None:
    stored = db.hget(records_key(tenant), model)
    return load(TrainedModel, stored) if stored else None


def get_trained(db: Database, tenant: str, name: str) -> TrainedModel:
    if not (model := find_trained(db, tenant, last_part("model", name))):
        raise not_found("model", name)
    return model


def get_ready(db: Database, tenant: str, name: str) -> TrainedModel:
    if (model := get_trained(db, tenant, name)).state != "ready":
        raise WrongState("MODEL_NOT_READY", f"{name} has not finished its training. Use a model that is ready.")
    return model


def all_trained(db: Database, tenant: str) -> list[TrainedModel]:
    return [load(TrainedModel, stored) for stored in db.hvals(records_key(tenant))]


def chosen_models(db: Database, tenant: str, kind: str) -> list[TrainedModel]:
    """Return those of a kind that are in use, at most one for each catalog, newest first."""
    found = (find_trained(db, tenant, model) for model in db.hvals(chosen_key(tenant)))
    return sorted((model for model in found if model and model.kind == kind), key=lambda model: -model.version)


def model_to_proto(runtime: Runtime, model: TrainedModel) -> pb.Model:
    measurements = {
        measured.step: pb.Measurement(
            step=measured.step,
            seconds=measured.seconds,
            values=measured.values,
            sheet_url=runtime.image_urls.sheet_url(model.tenant, model.id, measured.step),
        )
        for measured in model.history
    }
    return pb.Model(
        name=model.name,
        kind=model.kind,
        version=model.version,
        catalog=model.catalog_name,
        state=pb.Model.State.Value(f"STATE_{model.state.upper()}"),
        chosen=runtime.db.hget(chosen_key(model.tenant), model.slot) == model.id,
        note=model.note,
        operation=f"operations/{model.operation}",
        minutes=model.budget / MINUTE,
        trained_minutes=model.seconds / MINUTE,
        seed=model.seed,
        images=model.images,
        parameter_count=model.parameters,
        size_bytes=model.size,
        metric=model.metric,
        measurements=measurements.values(),
        best=measurements.get(model.best_step),
        create_time=timestamp(model.created),
    )
