"""The client's calls about catalogs and designs."""

import uuid
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from google.protobuf.field_mask_pb2 import FieldMask

from moodloop.client.connection import Connection, qualified
from moodloop.client.errors import MoodloopError
from moodloop.client.ingest import IngestReport, ingest, ingest_files, list_folder
from moodloop.client.operations import Progress
from moodloop.client.patience import patiently
from moodloop.client.steering import plain
from moodloop.client.uploads import upload_one
from moodloop.v1 import catalog_pb2 as pb
from moodloop.v1 import embedding_pb2

Attributes = Mapping[str, str | float | bool]
Design = pb.Design | str
"""A design, or its name."""


class CatalogCalls(Connection):
    def ingest(
        self,
        folder: str | Path,
        catalog: str,
        *,
        sync: bool = False,
        text: bool = False,
        progress: Progress | None = None,
    ) -> IngestReport:
        """Add a folder tree to a catalog, new or not. Return once its designs can be proposed.

        With `sync`, the catalog comes to mirror the folder: changes apply, and other designs are deleted.
        With `text`, the catalog has that switched on, and words work in it when this returns.
        """
        listing = list_folder(Path(folder).expanduser(), sync)
        if text:
            # First, so that each new design is described once, by all the short workers.
            self._switch_text_on(catalog)
            self.wait_for_words(catalog, progress)
        return ingest(self, *listing, qualified("catalogs", catalog), sync, progress or (lambda *_: None))

    def wait_for_words(self, catalog: str, progress: Progress | None = None) -> None:
        """Return once words work in a catalog that has `text` on."""
        request = embedding_pb2.DescribeWordsRequest(catalog=qualified("catalogs", catalog), text="design")

        def tell(_: str) -> None:
            if progress:
                found = patiently(partial(self.get_catalog, catalog))
                progress("Preparing for words", found.text_design_count, found.design_count)

        # Asking starts the work at once, and the answer leaves the model loaded.
        patiently(partial(self.call, self.embedding.DescribeWords, request), waiting=tell)

    def _switch_text_on(self, catalog: str) -> None:
        try:
            self.create_catalog(catalog, text=True)
        except MoodloopError as error:
            if error.code != "ALREADY_EXISTS":
                raise
            self.update_catalog(catalog, text=True)

    def create_catalog(self, name: str, title: str = "", description: str = "", *, text: bool = False) -> pb.Catalog:
        catalog = pb.Catalog(title=title, description=description, text=text)
        request = pb.CreateCatalogRequest(
            catalog_id=name.removeprefix("catalogs/"), catalog=catalog, request_id=str(uuid.uuid4())
        )
        return self.call(self.catalogs.CreateCatalog, request)

    def get_catalog(self, catalog: str) -> pb.Catalog:
        return self.call(self.catalogs.GetCatalog, pb.GetCatalogRequest(name=qualified("catalogs", catalog)))

    def list_catalogs(self) -> list[pb.Catalog]:
        return [c for page in self.pages(self.catalogs.ListCatalogs, pb.ListCatalogsRequest()) for c in page.catalogs]

    def update_catalog(
        self, catalog: str, *, title: str | None = None, description: str | None = None, text: bool | None = None
    ) -> pb.Catalog:
        fields = _given(title=title, description=description, text=text)
        changed = pb.Catalog(name=qualified("catalogs", catalog), **fields)
        return self.call(
            self.catalogs.UpdateCatalog,
            pb.UpdateCatalogRequest(catalog=changed, update_mask=FieldMask(paths=list(fields))),
        )

    def delete_catalog(self, catalog: str) -> None:
        self.call(self.catalogs.DeleteCatalog, pb.DeleteCatalogRequest(name=qualified("catalogs", catalog)))

    def create_design(
        self,
        catalog: str,
        image: str | Path | bytes,
        *,
        id: str = "",
        title: str = "",
        attributes: Attributes | None = None,
    ) -> pb.Design:
        """Add one image. It can be proposed a moment later, when `get_design(...).ready`."""
        source = "" if isinstance(image, bytes) else Path(image).name
        upload = pb.Image(sha256=upload_one(self, image))
        design = pb.Design(
            id=id, title=title, source=source, image=upload, **_given(attributes=_plain(attributes or {}))
        )
        return self.call(
            self.catalogs.CreateDesign, pb.CreateDesignRequest(parent=qualified("catalogs", catalog), design=design)
        )

    def get_design(self, design: Design) -> pb.Design:
        return self.call(self.catalogs.GetDesign, pb.GetDesignRequest(name=name_of(design)))

    def list_designs(
        self, catalog: str, *, id: str | None = None, source: str | None = None, title: str | None = None
    ) -> Iterator[pb.Design]:
        request = pb.ListDesignsRequest(
            parent=qualified("catalogs", catalog), **_given(id=id, source=source, title=title)
        )
        return (design for page in self.pages(self.catalogs.ListDesigns, request) for design in page.designs)

    def find_design(self, catalog: str, key: str) -> pb.Design:
        """Return the one design with this id of yours, else with this source, else with this title."""
        lookups = (list(self.list_designs(catalog, **{field: key})) for field in ("id", "source", "title"))
        if not (found := next(filter(None, lookups), [])):
            raise MoodloopError("NOT_FOUND", "DESIGN_NOT_FOUND", f"No design has the id, file or title {key!r}.")
        if len(found) > 1:
            message = f"{len(found)} designs have the file or title {key!r}. List them, and use a name."
            raise MoodloopError("FAILED_PRECONDITION", "AMBIGUOUS_TITLE", message)
        return found[0]

    def update_design(
        self, design: Design, *, id: str | None = None, title: str | None = None, attributes: Attributes | None = None
    ) -> pb.Design:
        fields = _given(id=id, title=title, attributes=None if attributes is None else _plain(attributes))
        request = pb.UpdateDesignRequest(
            design=pb.Design(name=name_of(design), **fields), update_mask=FieldMask(paths=list(fields))
        )
        return self.call(self.catalogs.UpdateDesign, request)

    def delete_design(self, design: Design) -> None:
        self.call(self.catalogs.DeleteDesign, pb.DeleteDesignRequest(name=name_of(design)))

    def list_attributes(self, catalog: str) -> list[pb.ListAttributesResponse.Attribute]:
        request = pb.ListAttributesRequest(catalog=qualified("catalogs", catalog))
        return list(self.call(self.catalogs.ListAttributes, request).attributes)

    def import_attributes(self, catalog: str, table: str | Path | bytes) -> pb.ImportAttributesResponse:
        """Set attributes from a CSV table with an "id" or a "file" column. See the result's `notes`."""
        request = pb.ImportAttributesRequest(catalog=qualified("catalogs", catalog), sha256=upload_one(self, table))
        return self.call(self.catalogs.ImportAttributes, request)

    def copy_designs(
        self, designs: Iterable[pb.Design], catalog: str, *, progress: Progress | None = None
    ) -> IngestReport:
        """Add designs' images to another catalog, without uploading. A copy's source is its original's id."""
        files = [pb.FolderFile(source=design.name.rpartition("/")[2], sha256=design.image.sha256) for design in designs]
        return ingest_files(
            self, files, len(files), {}, qualified("catalogs", catalog), False, progress or (lambda *_: None)
        )

    def describe(
        self, image: Design | Path | bytes, *, colors: int = 0, aspects: bool = False
    ) -> embedding_pb2.Description:
        """Measure the object in a design, a file or a file's bytes."""
        request = embedding_pb2.DescribeImageRequest(colors=colors, include_aspects=aspects)
        if isinstance(image, pb.Design) or is_design_name(image):
            request.design = name_of(image)
        else:
            request.sha256 = upload_one(self, image)
        return self.call(self.embedding.DescribeImage, request)


def name_of(design: object) -> str:
    return design.name if isinstance(design, pb.Design) else str(design)


def is_design_name(image: object) -> bool:
    return isinstance(image, str) and image.startswith("catalogs/") and not Path(image).exists()


def _plain(attributes: Attributes) -> dict[str, Any]:
    return {name: plain(value) for name, value in attributes.items()}


def _given(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
