"""Every setting, read from `MOODLOOP_*` variables. docs/configuration.md describes them."""

import os
from pathlib import Path
from typing import Literal, TypeVar

from platformdirs import user_cache_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from moodloop.runtime.errors import Invalid

DEFAULT_ENCODER = "facebook/dinov2-small"


class ModelSettings(BaseSettings):
    """What preparing the pretrained models needs, with or without a deployment."""

    model_config = SettingsConfigDict(
        env_prefix="MOODLOOP_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    cache_dir: Path = Field(default_factory=lambda: user_cache_path("moodloop"))
    look_encoder: str = DEFAULT_ENCODER
    look_size: int | None = Field(default=None, ge=32, le=1024)


class Settings(ModelSettings):
    redis_url: SecretStr
    store_url: str
    secret: SecretStr = Field(min_length=32)
    operator_key: SecretStr | None = Field(default=None, min_length=32)

    host: str = "127.0.0.1"
    port: int = 7450
    http_port: int = 7451
    service_port: int = 7452
    public_url: str = "http://127.0.0.1:7451"
    cors_origins: list[str] = []

    workers: int = Field(default_factory=lambda: min(os.cpu_count() or 1, 8), ge=1)
    log_level: Literal["debug", "info", "warning", "error"] = "info"


S = TypeVar("S", bound=ModelSettings)


def read_settings(kind: type[S]) -> S:
    try:
        return kind()
    except ValidationError as error:
        problems = (f"MOODLOOP_{str(found['loc'][0]).upper()}: {found['msg']}" for found in error.errors())
        raise Invalid("BAD_SETTING", "; ".join(problems) + ".") from None
    except SettingsError as error:
        raise Invalid("BAD_SETTING", f"A setting that must be JSON is not: {error}.") from None
