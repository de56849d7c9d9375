"""Ingests a folder."""

import itertools
import uuid
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from moodloop.client.connection import Connection
from moodloop.client.errors import MoodloopError
from moodloop.client.folders import describe_files, walk
from moodloop.client.operations import Progress, follow
from moodloop.client.patience import patiently
from moodloop.client.uploads import upload_many
from moodloop.v1 import catalog_pb2 as pb

_FILES_IN_A_CALL = 2000


@dataclass(frozen=True)
class IngestedFile:
    source: str
    """Its path below the folder."""
    status: str
    """One of added, duplicate, refused and ignored. With `sync` it can also be updated."""
    design: str | None
    reason: str
    notable: bool = False
    """Whether a person should read the reason."""


@dataclass(frozen=True)
class IngestReport:
    catalog: str
    files: list[IngestedFile]
    removed: list[IngestedFile]
    """With `sync`: the designs that were deleted because their files are gone."""

    @property
    def counts(self) -> Counter[str]:
        return Counter(file.status for file in (*self.files, *self.removed))


def ingest(
    connection: Connection,
    paths: dict[str, str],
    problems: dict[str, str],
    catalog: str,
    sync: bool,
    progress: Progress,
) -> IngestReport:
    files = itertools.chain((pb.FolderFile(source=s, problem=p) for s, p in problems.items()), describe_files(paths))
    return ingest_files(connection, files, len(paths) + len(problems), paths, catalog, sync, progress)


def ingest_files(
    connection: Connection,
    files: Iterable[pb.FolderFile],
    total: int,
    paths: dict[str, str],
    catalog: str,
    sync: bool,
    progress: Progress,
) -> IngestReport:
    """`paths` says, by source, where to read those that the server does not have."""
    request = pb.CreateIngestRequest(catalog=catalog, sync=sync, request_id=str(uuid.uuid4()))
    name = patiently(partial(connection.call, connection.catalogs.CreateIngest, request), outage_seconds=0).name
    missing: dict[str, str] = {}
    batch: list[pb.FolderFile] = []
    for done, file in enumerate(files, 1):
        progress("Reading", done, total)
        batch.append(file)
        if len(batch) == _FILES_IN_A_CALL or done == total:
            listing = pb.AddIngestFilesRequest(ingest=name, files=batch)
            wanted = set(
                patiently(partial(connection.call, connection.catalogs.AddIngestFiles, listing)).missing_sha256
            )
            missing |= {
                file.sha256: paths[file.source] for file in batch if file.sha256 in wanted and file.source in paths
            }
            batch = []
    _upload(connection, list(missing.values()), progress)
    operation = patiently(partial(connection.call, connection.catalogs.RunIngest, pb.RunIngestRequest(name=name)))
    follow(connection, operation, "Describing", progress)
    return _report(connection, name, catalog)


def list_folder(folder: Path, sync: bool) -> tuple[dict[str, str], dict[str, str]]:
    """Return, by source, the files' paths and what could not be read."""
    if not folder.is_dir():
        problem = "is a file. Give the folder that it is in" if folder.exists() else "does not exist"
        raise MoodloopError("INVALID_ARGUMENT", "NO_FOLDER", f"{folder} {problem}.")
    paths, problems = walk(folder)
    if sync and problems:
        source, problem = next(iter(problems.items()))
        message = f"{source} cannot be read ({problem}), so a sync would delete its designs."
        raise MoodloopError("FAILED_PRECONDITION", "UNREADABLE_FOLDER", message)
    return paths, problems


def _upload(connection: Connection, paths: list[str], progress: Progress) -> None:
    def send(start: int) -> None:
        sent = itertools.count(start + 1)
        upload_many(connection, paths[start : start + 500], lambda: progress("Uploading", next(sent), len(paths)))

    for start in range(0, len(paths), 500):
        patiently(partial(send, start))


def _report(connection: Connection, name: str, catalog: str) -> IngestReport:
    report = IngestReport(catalog, [], [])
    for page in connection.pages(connection.catalogs.ListIngestFiles, pb.ListIngestFilesRequest(ingest=name)):
        for file in page.files:
            status = pb.IngestFile.Status.Name(file.status).removeprefix("STATUS_").lower()
            found = IngestedFile(file.source, status, file.design or None, file.reason, file.notable)
            (report.removed if status == "removed" else report.files).append(found)
    return report
