"""Between the catalog service's messages and its records."""

import math
from collections.abc import Collection
from typing import Any

from google.protobuf.field_mask_pb2 import FieldMask
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Struct

from moodloop.catalog.designs import check_source
from moodloop.catalog.importing import Outcome
from moodloop.catalog.ingests import Ingest
from moodloop.catalog.metadata import Row
from moodloop.catalog.planning import Entry
from moodloop.runtime.catalogs import Attributes, Catalog
from moodloop.runtime.database import Database
from moodloop.runtime.errors import Invalid, quoted
from moodloop.runtime.masks import updated_paths
from moodloop.runtime.names import check_sha256
from moodloop.runtime.pretrained import download_failure
from moodloop.runtime.times import timestamp
from moodloop.runtime.words import text_progress
from moodloop.v1 import catalog_pb2 as pb


def catalog_to_proto(db: Database, catalog: Catalog) -> pb.Catalog:
    is_ready, described = text_progress(db, catalog)
    return pb.Catalog(
        name=catalog.name,
        title=catalog.title,
        description=catalog.description,
        text=catalog.text,
        words_ready=is_ready,
        text_design_count=described,
        text_failure=download_failure(db, "text") if catalog.text and not is_ready else "",
        design_count=db.hlen(catalog.key("designs")),
        create_time=timestamp(catalog.created),
    )


def outcome_to_proto(ingest: Ingest, outcome: Outcome) -> pb.IngestFile:
    return pb.IngestFile(
        source=outcome.source,
        status=pb.IngestFile.Status.Value(f"STATUS_{outcome.status.upper()}"),
        design=outcome.design and f"{ingest.catalog_name}/designs/{outcome.design}",
        reason=outcome.reason,
        notable=outcome.notable or outcome.status == "refused",
    )


def entry_from_proto(design: pb.Design) -> Entry:
    check_source(design.source)
    check_sha256(design.image.sha256)
    row = Row(design.id, design.title, dict(_attributes(design.attributes)))
    return Entry(design.source, design.image.sha256, row=row)


def updated_fields(message: Message, mask: FieldMask, allowed: Collection[str]) -> dict[str, Any]:
    paths = updated_paths(message, mask, allowed)
    values = {path: getattr(message, path) for path in paths}
    return {path: _attributes(value) if isinstance(value, Struct) else value for path, value in values.items()}


def _attributes(struct: Struct) -> Attributes:
    attributes: Attributes = {}
    for name, value in struct.fields.items():
        kind = value.WhichOneof("kind") or "null_value"
        if kind in ("struct_value", "list_value") or not math.isfinite(value.number_value):
            raise Invalid("BAD_ATTRIBUTE", f"The attribute {quoted(name)} must be text, a number or a boolean.")
        if kind != "null_value":
            attributes[name] = getattr(value, kind)
    return attributes
