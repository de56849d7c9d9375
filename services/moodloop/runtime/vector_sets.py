"""Reads a catalog's aspect vectors. The embedding service alone writes them."""

from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.database import Database, Record, load
from moodloop.runtime.models import ModelCard
from moodloop.runtime.objects import Objects
from moodloop.vectors import Shard, VectorTable, read_shard


class ShardFile(Record, frozen=True):
    key: str
    rows: int
    has_text: bool = False


class TextModel(Record, frozen=True):
    pictures: ModelCard
    words: ModelCard


class VectorSet(Record, frozen=True):
    """The vectors of one version. A later shard overrides an earlier one."""

    encoder: ModelCard
    aspects_version: int
    shards: tuple[ShardFile, ...] = ()
    text: TextModel | None = None

    @property
    def version(self) -> str:
        """Of the aspects that every catalog has, which compare across catalogs with and without `text`."""
        return f"{self.encoder.name}.{self.aspects_version}"

    @property
    def kind(self) -> tuple[str, TextModel | None]:
        return self.version, self.text


class Manifest(Record, frozen=True):
    revision: int = 0
    """Changes whenever the vectors in `serving` do, and not when they are only compacted."""
    serving: VectorSet | None = None
    building: VectorSet | None = None
    """The set that replaces `serving` once it has every design."""

    @property
    def sets(self) -> list[VectorSet]:
        return [found for found in (self.serving, self.building) if found]

    @property
    def served_files(self) -> tuple[ShardFile, ...]:
        return self.serving.shards if self.serving else ()

    @property
    def served_text(self) -> TextModel | None:
        return self.serving.text if self.serving else None

    @property
    def files(self) -> list[ShardFile]:
        return [file for found in self.sets for file in found.shards]


def read_manifest(db: Database, catalog: Catalog) -> Manifest:
    stored = db.get(catalog.key("vectors"))
    return load(Manifest, stored) if stored else Manifest()


def open_shards(objects: Objects, files: tuple[ShardFile, ...]) -> list[Shard]:
    return [read_shard(objects.local_path(file.key)) for file in files]


def read_table(db: Database, objects: Objects, catalog: Catalog) -> tuple[Manifest, VectorTable]:
    manifest = read_manifest(db, catalog)
    while True:
        try:
            return manifest, VectorTable(open_shards(objects, manifest.served_files))
        except FileNotFoundError:
            # A compaction has replaced the shard since the manifest was read.
            if manifest == (manifest := read_manifest(db, catalog)):
                raise
