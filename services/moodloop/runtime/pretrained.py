"""Pretrained models that a deployment downloads only when somebody first needs them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal

import structlog

from moodloop.runtime.bundles import bundle_name
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Database, load
from moodloop.runtime.errors import Unavailable, WrongState
from moodloop.runtime.jobs import Job
from moodloop.runtime.models import ModelCard, upload_bundle
from moodloop.runtime.settings import ModelSettings
from moodloop.runtime.status import explain
from moodloop.runtime.worker import MAX_ATTEMPTS, Work

Role = Literal["text", "words", "style"]
"""The text model has two towers: "text" gives pictures that aspect, and "words" puts words in its space."""
ROLES: Mapping[str, tuple[Role, ...]] = {"text": ("text", "words"), "style": ("style",)}
"""By the model that an operator names."""
FETCH_TASK = "models.fetch"
_CARDS = "pretrained"
# Long enough for everyone who is waiting to hear of it.
_FAILURE_SECONDS = 20


def pretrained(runtime: Runtime, role: Role) -> ModelCard:
    """Return the model, or start its download and raise Unavailable. Raise WrongState if that has just failed."""
    if card := published(runtime.db).get(role):
        return card
    model = next(model for model, roles in ROLES.items() if role in roles)
    if cause := runtime.db.get(_failure_key(model)):
        advice = f"Try again in a minute, or have an operator run `moodloop models fetch --with {model}`."
        raise WrongState("MODEL_DOWNLOAD_FAILED", f"{cause} {advice}")
    runtime.jobs.send(Job(FETCH_TASK, "", {"model": model}, queue="heavy"))
    raise Unavailable("MODEL_DOWNLOADING", f"The {model} model is being downloaded. This happens once.")


def published(db: Database) -> dict[Role, ModelCard]:
    return {role: load(ModelCard, stored) for role, stored in db.hgetall(_CARDS).items()}


def publish(runtime: Runtime, bundles: Mapping[Role, Path]) -> None:
    """Give the deployment these models, all at once."""
    cards = {role: upload_bundle(runtime.objects, bundle).dump() for role, bundle in bundles.items()}
    runtime.db.hset(_CARDS, mapping=cards)


def wanted_name(settings: ModelSettings, role: Role) -> str:
    return bundle_name(settings.style_features if role == "style" else settings.text_encoder, role)


def forget_outdated(runtime: Runtime) -> None:
    """Let go of the models that the settings no longer name, so that their next use fetches the right ones."""
    cards = published(runtime.db)
    if outdated := [role for role, card in cards.items() if card.name != wanted_name(runtime.settings, role)]:
        runtime.db.hdel(_CARDS, *outdated)


def fetch_task(fetch: Callable[[ModelSettings, Role], Path], work: Work, model: str) -> None:
    runtime = work.runtime
    if ROLES[model][0] in published(runtime.db):
        return
    # The last attempt is kept for saying so, since a worker that is killed can tell nobody.
    cause = f"Preparing the {model} model stopped its worker twice. It may have run out of memory."
    if work.attempt < MAX_ATTEMPTS:
        try:
            publish(runtime, {role: fetch(runtime.settings, role) for role in ROLES[model]})
            return
        except ModuleNotFoundError as error:
            cause = f"Preparing the {model} model needs {error.name}, which the heavy worker's install lacks."
        except Exception as raised:
            if isinstance(explained := explain(raised), Unavailable):
                raise
            cause = str(explained)
    structlog.get_logger().error("model not fetched", model=model, error=cause)
    runtime.db.set(_failure_key(model), cause, ex=_FAILURE_SECONDS)


def _failure_key(model: str) -> str:
    return f"{_CARDS}:{model}:failure"
