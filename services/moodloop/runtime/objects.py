"""The object store: a folder or an S3 bucket."""

import os
import tempfile
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import IO

from obstore.exceptions import BaseError, GenericError
from obstore.store import LocalStore, S3Store

from moodloop.runtime.settings import Settings


class Objects:
    def __init__(self, settings: Settings) -> None:
        self._threads = ThreadPoolExecutor(16, "objects")
        self._store: LocalStore | S3Store
        self._next_check = 0.0
        self._cache_bytes = settings.cache_bytes
        if settings.store_url.startswith("s3://"):
            self._folder = settings.cache_dir / "objects"
            retries = {"max_retries": 4, "retry_timeout": timedelta(seconds=10)}
            # The endpoint, the region and the keys come from the AWS_* variables.
            self._store = S3Store.from_url(settings.store_url, retry_config=retries)  # type: ignore[arg-type]
        else:
            self._folder = Path(settings.store_url).expanduser().absolute()
            self._store = LocalStore(self._folder, mkdir=True)

    def put(self, key: str, data: bytes | IO[bytes] | Path) -> None:
        self._store.put(key, data)
        if isinstance(self._store, LocalStore):
            # Redis is about to record for good that this is here.
            with (self._folder / key).open("rb") as file:
                os.fsync(file.fileno())

    def put_all(self, objects: Mapping[str, bytes | IO[bytes]]) -> None:
        list(self._threads.map(self.put, objects, objects.values()))

    def get(self, key: str) -> bytes:
        """Raise FileNotFoundError if there is no such object."""
        return self._store.get(key).bytes().to_bytes()

    def get_all(self, keys: Iterable[str]) -> list[bytes | None]:
        def get(key: str) -> bytes | None:
            with suppress(FileNotFoundError):
                return self.get(key)
            return None

        return list(self._threads.map(get, keys))

    def local_path(self, key: str) -> Path:
        """Return a file with the contents of an object that never changes, to be mapped."""
        path = self._folder / key
        if isinstance(self._store, S3Store):
            try:
                os.utime(path)
            except FileNotFoundError:
                self._download(key, path)
        return path

    def delete(self, keys: Iterable[str]) -> None:
        def delete(key: str) -> None:
            with suppress(FileNotFoundError):
                self._store.delete(key)

        list(self._threads.map(delete, keys))

    def keys(self, folder: str) -> list[str]:
        return [item["path"] for batch in self._store.list(folder) for item in batch]

    def check(self) -> None:
        """Raise if the store cannot be reached. It is asked at most twice a minute while all is well."""
        if time.monotonic() > self._next_check:
            try:
                self._store.list_with_delimiter("models")
            except (BaseError, OSError) as error:
                raise GenericError(str(error)) from error
            self._next_check = time.monotonic() + 30

    def _download(self, key: str, path: Path) -> None:
        found = self._store.get(key)
        self._make_room(found.meta["size"])
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._folder.parent) as scratch:
            with (draft := Path(scratch, "object")).open("wb") as file:
                file.writelines(found)
            draft.replace(path)

    def _make_room(self, size: int) -> None:
        """Drop the files that were used longest ago. One that is still mapped stays readable."""
        files = []
        for path in self._folder.rglob("*.*"):
            with suppress(FileNotFoundError):
                if path.is_file():
                    files.append(((status := path.stat()).st_mtime, status.st_size, path))
        for _, taken, path in sorted(files, reverse=True):
            if (size := size + taken) > self._cache_bytes:
                path.unlink(missing_ok=True)
