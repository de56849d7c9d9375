"""An ingest's record: the folder's listing on the way in, and the report on the way out."""

from collections.abc import Sequence

from moodloop.catalog.catalogs import ensure_catalog
from moodloop.catalog.designs import check_source
from moodloop.catalog.file_kinds import Kind, kind_of
from moodloop.catalog.importing import Outcome
from moodloop.catalog.uploads import missing_uploads
from moodloop.imaging import MAX_BYTES
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Database, Pipeline, Record, batches, load, tenant_key
from moodloop.runtime.errors import WrongState, check_count, check_length
from moodloop.runtime.jobs import Job
from moodloop.runtime.names import check_sha256, new_id, not_found
from moodloop.runtime.operations import running_key
from moodloop.runtime.paging import PageRequest, page_of_index
from moodloop.runtime.times import DAY
from moodloop.v1 import catalog_pb2

_PARTS = ("record", "running", "listing", "chunks", "imported", "finished", "decoding", "report")


class ListedFile(Record, frozen=True):
    source: str
    size: int
    sha256: str = ""
    problem: str = ""

    @property
    def is_read(self) -> bool:
        wanted = kind_of(self.source) in (Kind.IMAGE, Kind.UNNAMED, Kind.TABLE)
        return wanted and not self.problem and self.size <= MAX_BYTES


class Ingest(Record, frozen=True):
    tenant: str
    uid: str
    """Its operation's too."""
    catalog: str
    catalog_name: str
    sync: bool

    def key(self, part: str) -> str:
        return tenant_key(self.tenant, "ingest", self.uid, part)

    def keep(self, pipe: Pipeline) -> None:
        for part in _PARTS:
            pipe.expire(self.key(part), DAY)

    def report(self, pipe: Pipeline, outcomes: Sequence[Outcome]) -> None:
        for part in batches(outcomes):
            pipe.zadd(self.key("report"), {f"{outcome.source}\0".encode() + outcome.dump(): 0 for outcome in part})
        self.keep(pipe)

    def job(self, task: str, **arguments: object) -> Job:
        return Job(f"catalog.{task}", self.tenant, {"ingest": self.uid, **arguments}, operation=self.uid)

    def to_proto(self) -> catalog_pb2.Ingest:
        return catalog_pb2.Ingest(name=f"ingests/{self.uid}", catalog=self.catalog_name, sync=self.sync)


def create_ingest(db: Database, tenant: str, catalog_name: str, sync: bool, request_id: str) -> Ingest:
    uid = new_id(request_id, tenant, catalog_name)
    catalog = ensure_catalog(db, tenant, catalog_name)
    ingest = Ingest(tenant, uid, catalog.uid, catalog.name, sync)
    db.set(ingest.key("record"), ingest.dump(), nx=True, ex=DAY)
    return get_ingest(db, tenant, uid)


def get_ingest(db: Database, tenant: str, uid: str) -> Ingest:
    if not (stored := db.get(tenant_key(tenant, "ingest", uid, "record"))):
        raise not_found("ingest", f"ingests/{uid}")
    return load(Ingest, stored)


def add_files(db: Database, ingest: Ingest, files: Sequence[ListedFile]) -> list[str]:
    """Return the contents that are still to be uploaded."""
    check_count("The number of files in one call", len(files), 2000)
    check_count("The number of files", db.hlen(ingest.key("listing")) + len(files), 1_000_000)
    for file in files:
        check_source(file.source)
        check_length("The problem", file.problem, 500)
        if file.sha256 or file.is_read:
            check_sha256(file.sha256)

    def change(pipe: Pipeline) -> None:
        if pipe.exists(ingest.key("running")):
            raise WrongState("INGEST_RUNNING", "This ingest has been run. Create another for more files.")
        pipe.multi()
        if files:
            pipe.hset(ingest.key("listing"), mapping={file.source: file.dump() for file in files})
        ingest.keep(pipe)

    db.transaction(change, ingest.key("running"))
    return missing_uploads(db, ingest.tenant, list(dict.fromkeys(file.sha256 for file in files if file.is_read)))


def run_ingest(runtime: Runtime, ingest: Ingest) -> None:
    def change(pipe: Pipeline) -> list[Job]:
        if pipe.exists(ingest.key("running")):
            return []
        runtime.quotas.check_operation(ingest.tenant)
        pipe.multi()
        pipe.set(ingest.key("running"), 1)
        ingest.keep(pipe)
        runtime.operations.begin(pipe, ingest.tenant, ingest.uid, "ingest", ingest.catalog_name)
        return [ingest.job("plan_ingest")]

    runtime.jobs.transaction(change, ingest.key("running"), running_key(ingest.tenant))


def list_outcomes(db: Database, ingest: Ingest, request: PageRequest) -> tuple[list[Outcome], str]:
    members, token = page_of_index(db, ingest.key("report"), "", request)
    return [load(Outcome, member.partition("\0")[2]) for member in members], token
