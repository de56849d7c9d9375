"""Prepares the encoder that the settings name, once for each machine."""

import hashlib
import re
import tempfile
from pathlib import Path

from filelock import FileLock

from moodloop.runtime.models import BUNDLE_FORMAT
from moodloop.runtime.names import digest
from moodloop.runtime.settings import DEFAULT_ENCODER, ModelSettings

# 9 × 9 patches. At its own 224 px DINOv2 takes three times as long.
_DEFAULT_SIDE = 126


def bundle_folder(settings: ModelSettings) -> Path:
    """Return where the bundle is or will be. Its name depends on all that its outputs do."""
    source = Path(settings.look_encoder).expanduser()
    files = (
        sorted(path for path in source.iterdir() if path.suffix in (".json", ".safetensors", ".bin"))
        if source.is_dir()
        else []
    )
    identity = [_file_hash(path) for path in files] or [settings.look_encoder]
    label = re.sub(r"[^a-z0-9]+", "-", "local" if files else source.name.lower())[:40]
    return settings.cache_dir / "bundles" / f"{label}-{digest(*identity, str(_side(settings)), str(BUNDLE_FORMAT))[:8]}"


def fetch_bundle(settings: ModelSettings) -> Path:
    """Download and export the encoder, unless that has been done."""
    bundle = bundle_folder(settings)
    bundle.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(bundle.with_suffix(".lock")):
        if not bundle.exists():
            from moodloop.embedding.export import export_encoder

            with tempfile.TemporaryDirectory(dir=bundle.parent) as scratch:
                (draft := Path(scratch, "bundle")).mkdir()
                source = str(Path(settings.look_encoder).expanduser())
                export_encoder(source, _side(settings), bundle.name, draft)
                draft.rename(bundle)
    return bundle


def _side(settings: ModelSettings) -> int | None:
    return settings.look_size or (_DEFAULT_SIDE if settings.look_encoder == DEFAULT_ENCODER else None)


def _file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
