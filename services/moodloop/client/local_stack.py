"""How `moodloop up` tells clients on the same machine where it is."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from platformdirs import user_data_path


@dataclass(frozen=True)
class LocalStack:
    address: str
    api_key: str
    ready: bool


def data_dir() -> Path:
    return Path(os.environ.get("MOODLOOP_DATA_DIR") or user_data_path("moodloop")).expanduser().absolute()


def stack_file() -> Path:
    return data_dir() / "stack.json"


def find_local_stack() -> LocalStack | None:
    try:
        return LocalStack(**json.loads(stack_file().read_bytes()))
    except FileNotFoundError:
        return None


def announce(stack: LocalStack) -> None:
    write_private(stack_file(), json.dumps(asdict(stack)))


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, with one that only its owner can read."""
    draft = path.with_suffix(".new")
    draft.touch(0o600)
    draft.write_text(text, "utf-8")
    draft.replace(path)
