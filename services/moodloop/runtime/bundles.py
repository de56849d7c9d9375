"""Bundles: folders with a model's card and its files, in which models are made, cached and carried."""

import hashlib
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from moodloop.runtime.errors import Invalid, quoted
from moodloop.runtime.models import BUNDLE_FORMAT, CARD_FILE, ModelCard, weights_file
from moodloop.runtime.names import digest

if TYPE_CHECKING:
    from onnx import ModelProto


def write_bundle(folder: Path, card: ModelCard, cpu_model: "ModelProto", gpu_model: "ModelProto") -> None:
    (folder / weights_file("cpu")).write_bytes(cpu_model.SerializeToString())
    (folder / weights_file("gpu")).write_bytes(gpu_model.SerializeToString())
    (folder / CARD_FILE).write_bytes(card.dump())


def bundle_name(source: str, *options: str) -> str:
    """Name the export of a Hugging Face model or a folder for all that its outputs depend on."""
    folder = Path(source).expanduser()
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    hashes = [_file_hash(path) for path in paths if path.suffix in (".json", ".safetensors", ".bin")]
    label = re.sub(r"[^a-z0-9]+", "-", "local" if hashes else folder.name.lower())[:40]
    return f"{label}-{digest(*(hashes or [source]), *options, str(BUNDLE_FORMAT))[:8]}"


def cached_bundle(cache: Path, name: str, write: Callable[[Path], None]) -> Path:
    """Return the bundle of this name. The first on this machine to ask has `write` fill an empty folder."""
    from filelock import FileLock

    bundle = bundle_path(cache, name)
    bundle.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(bundle.with_suffix(".lock")):
        if not bundle.exists():
            with tempfile.TemporaryDirectory(dir=bundle.parent) as scratch:
                (draft := Path(scratch, "bundle")).mkdir()
                write(draft)
                draft.rename(bundle)
    return bundle


def bundle_path(cache: Path, name: str) -> Path:
    return cache / "bundles" / name


@contextmanager
def loading(what: str, source: str) -> Iterator[str]:
    """Yield where to load a model from, and turn whatever goes wrong into one line that names it."""
    try:
        yield str(Path(source).expanduser())
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise Invalid("BAD_MODEL", f"The {what} {quoted(source)} cannot be loaded: {cause}.") from error


def _file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
