"""Prepares the encoders that the settings name, once for each machine."""

from pathlib import Path

from moodloop.runtime.bundles import bundle_name, bundle_path, cached_bundle
from moodloop.runtime.pretrained import Role, wanted_name
from moodloop.runtime.settings import DEFAULT_ENCODER, ModelSettings

# 9 × 9 patches. At its own 224 px DINOv2 takes three times as long.
_DEFAULT_SIDE = 126


def bundle_folder(settings: ModelSettings) -> Path:
    """Return where the `look` encoder's bundle is or will be."""
    return bundle_path(settings.cache_dir, bundle_name(settings.look_encoder, str(_side(settings))))


def fetch_bundle(settings: ModelSettings) -> Path:
    """Download and export the `look` encoder, unless that has been done."""
    name = bundle_folder(settings).name

    def write(folder: Path) -> None:
        from moodloop.embedding.export import export_encoder

        export_encoder(settings.look_encoder, _side(settings), name, folder)

    return cached_bundle(settings.cache_dir, name, write)


def fetch_tower(settings: ModelSettings, role: Role) -> Path:
    """Download the text model and export one of its towers, unless that has been done."""
    name = wanted_name(settings, role)

    def write(folder: Path) -> None:
        from moodloop.embedding.export import export_encoder, export_words

        if role == "words":
            export_words(settings.text_encoder, name, folder)
        else:
            export_encoder(settings.text_encoder, None, name, folder, "text model")

    return cached_bundle(settings.cache_dir, name, write)


def _side(settings: ModelSettings) -> int | None:
    return settings.look_size or (_DEFAULT_SIDE if settings.look_encoder == DEFAULT_ENCODER else None)
