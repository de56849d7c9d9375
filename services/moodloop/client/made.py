"""The client's calls about made designs, and about the regions that every tool uses."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from moodloop.client.catalogs import CatalogCalls, Design, is_design_name, name_of
from moodloop.client.connection import Connection, qualified
from moodloop.client.errors import MoodloopError
from moodloop.client.uploads import upload_one
from moodloop.v1 import catalog_pb2 as pb
from moodloop.v1.recipes_pb2 import ImageSource, Regions

SCRATCH = "catalogs/_scratch"

File = str | Path | bytes
"""A file, or its bytes."""
Image = File | pb.Design
"""A file, its bytes, a design or a design's name."""


class MadeCalls(CatalogCalls):
    def made_designs(self) -> Iterator[pb.Design]:
        """Yield the designs in the scratch catalog, newest first."""
        return self.list_designs(SCRATCH)

    def save_design(self, design: Design, catalog: str, *, title: str = "") -> pb.Design:
        """Copy a made design, with its recipe, into a catalog, new or not. The copy never expires."""
        request = pb.SaveDesignRequest(name=name_of(design), catalog=qualified("catalogs", catalog), title=title)
        return self.call(self.catalogs.SaveDesign, request)

    def download(self, design: Design, path: str | Path | None = None) -> bytes:
        """Return the design's original file, which is a PNG if moodloop made it. Also write it to `path`."""
        parts = self.stream(self.catalogs.DownloadDesign, pb.DownloadDesignRequest(name=name_of(design)))
        data = b"".join(part.data for part in parts)
        if path is not None:
            Path(path).expanduser().write_bytes(data)
        return data

    def set_regions(
        self,
        design: Design,
        *,
        mask: File | None = None,
        protect: File | None = None,
        parts: Mapping[str, File] | None = None,
    ) -> pb.Design:
        """Replace the design's saved regions: the object's `mask`, what to `protect`, and named `parts`.

        Each is an image of any size. What is opaque in it is marked, or what is light if all of it is opaque.
        """
        files = Files(self)
        request = pb.SetRegionsRequest(name=name_of(design), regions=files.regions(mask, protect, parts or {}))
        with files.uploaded():
            return self.call(self.catalogs.SetRegions, request)


class Files:
    """The files of one request. Only those that the server lacks are uploaded."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._files: dict[str, File] = {}

    def source(self, image: Image) -> ImageSource:
        if isinstance(image, pb.Design) or is_design_name(image):
            return ImageSource(design=name_of(image))
        return ImageSource(sha256=self._add(image))

    def regions(self, mask: File | None, protect: File | None, parts: Mapping[str, File]) -> Regions:
        return Regions(
            object_mask="" if mask is None else self._add(mask),
            protected_mask="" if protect is None else self._add(protect),
            parts=[Regions.Part(name=name, mask=self._add(part)) for name, part in parts.items()],
        )

    @contextmanager
    def uploaded(self) -> Iterator[None]:
        """Also name the file in an error about its contents."""
        if self._files:
            request = pb.FindMissingUploadsRequest(sha256=self._files)
            for sha256 in self._connection.call(self._connection.catalogs.FindMissingUploads, request).missing_sha256:
                upload_one(self._connection, self._files[sha256])
        try:
            yield
        except MoodloopError as error:
            sha256, _, cause = str(error).partition(": ")
            if (file := self._files.get(sha256)) is None:
                raise
            name = f"The image of {len(file):,} bytes" if isinstance(file, bytes) else file
            raise MoodloopError(error.code, error.reason, f"{name}: {cause}") from None

    def _add(self, file: File) -> str:
        if isinstance(file, bytes):
            sha256 = hashlib.sha256(file).hexdigest()
        else:
            with Path(file).expanduser().open("rb") as opened:
                sha256 = hashlib.file_digest(opened, "sha256").hexdigest()
        self._files[sha256] = file
        return sha256
