"""Lists a folder with the hash of each file, reading only the files that are new or changed."""

import hashlib
import os
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from platformdirs import user_cache_path

from moodloop.v1.catalog_pb2 import FolderFile

MAX_FILE_BYTES = 200_000_000
# A smaller file is hashed as quickly as it is looked up.
_WORTH_REMEMBERING = 16_000
_SETTLED_SECONDS = 2
_LONGEST_SOURCE = 1000


def walk(folder: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Return the files' paths by source, and why any folders could not be read."""
    files: dict[str, str] = {}
    problems: dict[str, str] = {}

    def visit(path: str, prefix: str, parents: frozenset[str]) -> None:
        if (real := os.path.realpath(path)) in parents:
            return
        try:
            entries = sorted(os.scandir(path), key=lambda entry: entry.name)
        except OSError as error:
            problems[prefix.rstrip("/") or folder.name] = error.strerror or "unknown error"
            return
        for entry in entries:
            source = prefix + os.fsencode(entry.name).decode("utf-8", "backslashreplace")
            if len(source.encode()) > _LONGEST_SOURCE:
                problems[source.encode()[:900].decode(errors="ignore") + "…"] = "its path is longer than 1,000 bytes"
            elif not os.path.isdir(entry):  # noqa: PTH112
                files[source] = entry.path
            elif not entry.name.startswith("."):
                visit(entry.path, f"{source}/", parents | {real})

    visit(str(folder.absolute()), "", frozenset())
    return files, problems


def describe_files(paths: dict[str, str]) -> Iterator[FolderFile]:
    with closing(_open_memory()) as memory:
        for source, path in paths.items():
            try:
                yield _describe(memory, source, path)
            except OSError as error:
                yield FolderFile(source=source, problem=error.strerror or "unknown error")


def _describe(memory: sqlite3.Connection, source: str, path: str) -> FolderFile:
    status = os.stat(path)  # noqa: PTH116
    if not stat.S_ISREG(status.st_mode):
        return FolderFile(source=source, problem="it is not a regular file")
    if status.st_size > MAX_FILE_BYTES:
        return FolderFile(source=source, size=status.st_size)
    # A file can change again within one tick of its clock, so a fresh one is not remembered.
    remember = status.st_size > _WORTH_REMEMBERING and time.time() - status.st_ctime > _SETTLED_SECONDS
    key = os.fsencode(path), f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
    if remember and (known := memory.execute("SELECT sha256 FROM files WHERE path=? AND stamp=?", key).fetchone()):
        return FolderFile(source=source, size=status.st_size, sha256=known[0])
    sha256 = hashlib.sha256(Path(path).read_bytes()).hexdigest()
    if remember:
        memory.execute("REPLACE INTO files VALUES (?, ?, ?)", (*key, sha256))
    return FolderFile(source=source, size=status.st_size, sha256=sha256)


def _open_memory() -> sqlite3.Connection:
    def opened(location: str | Path) -> sqlite3.Connection:
        memory = sqlite3.connect(location, timeout=30, isolation_level=None)
        memory.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
            "CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, stamp TEXT, sha256 TEXT)"
        )
        return memory

    folder = Path(os.environ.get("MOODLOOP_CACHE_DIR") or user_cache_path("moodloop"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return opened(folder / "hashes-1.sqlite")
    except (OSError, sqlite3.Error):
        return opened(":memory:")  # A read-only home costs only time.
