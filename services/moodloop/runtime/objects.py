"""The object store: a folder or an S3 bucket."""

from collections.abc import Mapping
from pathlib import Path
from typing import IO

from obstore.store import LocalStore

from moodloop.runtime.settings import Settings


class Objects:
    def __init__(self, settings: Settings) -> None:
        self._folder = Path(settings.store_url).expanduser().absolute()
        self._store = LocalStore(self._folder, mkdir=True)

    def put(self, key: str, data: bytes | IO[bytes] | Path) -> None:
        self._store.put(key, data)

    def put_all(self, objects: Mapping[str, bytes | IO[bytes]]) -> None:
        for key, data in objects.items():
            self.put(key, data)

    def get(self, key: str) -> bytes:
        """Raise FileNotFoundError if there is no such object."""
        return self._store.get(key).bytes().to_bytes()

    def local_path(self, key: str) -> Path:
        """Return a file with the contents of an object that never changes, to be mapped."""
        return self._folder / key

    def delete(self, keys: list[str]) -> None:
        for key in keys:
            try:
                self._store.delete(key)
            except FileNotFoundError:
                continue

    def keys(self, folder: str) -> list[str]:
        return [item["path"] for batch in self._store.list(folder) for item in batch]
