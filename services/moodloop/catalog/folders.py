"""Sorts a folder's listing into images, with their metadata, and everything else."""

import posixpath
from bisect import bisect_left
from collections.abc import Sequence

from moodloop.catalog.file_kinds import Kind, kind_of, stands_for
from moodloop.catalog.importing import Outcome
from moodloop.catalog.ingests import ListedFile
from moodloop.catalog.metadata import Row, read_metadata
from moodloop.catalog.planning import Entry
from moodloop.catalog.uploads import TOO_LARGE
from moodloop.runtime.errors import Invalid, NotFound
from moodloop.runtime.images import read_upload
from moodloop.runtime.objects import Objects

_NOTES_SHOWN = 3


def sort_folder(objects: Objects, tenant: str, files: Sequence[ListedFile]) -> tuple[list[Entry], list[Outcome]]:
    outcomes = [_left_out(file) for file in files if not file.is_read]
    tables = [file for file in files if file.is_read and kind_of(file.source) is Kind.TABLE]
    images = [file for file in files if file.is_read and kind_of(file.source) is not Kind.TABLE]
    sources = sorted(file.source for file in images)
    rows: dict[str, Row] = {}
    # The table nearest to a file has the last word.
    for table in sorted(tables, key=lambda file: file.source.count("/")):
        try:
            folder = posixpath.dirname(table.source)
            data = read_upload(objects, tenant, table.sha256)
            found, notes = read_metadata(data, folder, _below(folder, sources))
        except (Invalid, NotFound) as error:
            outcomes.append(Outcome(table.source, "refused", reason=str(error)))
        else:
            rows |= {source: rows[source].under(row) if source in rows else row for source, row in found.items()}
            outcomes.append(_table_outcome(table.source, len(found), notes))
    blank = Row()
    return [Entry(f.source, f.sha256, f.size, rows.get(f.source, blank)) for f in images], outcomes


def _below(folder: str, sources: list[str]) -> list[str]:
    # "0" follows "/".
    return sources[bisect_left(sources, f"{folder}/") : bisect_left(sources, f"{folder}0")] if folder else sources


def _table_outcome(source: str, used: int, notes: list[str]) -> Outcome:
    summary = f"gave metadata to {used:,} {'file' if used == 1 else 'files'}"
    if not notes:
        return Outcome(source, "ignored", reason=summary)
    more = [f"There are {len(notes) - _NOTES_SHOWN:,} more."] if len(notes) > _NOTES_SHOWN else []
    reason = " ".join([f"{summary}, but", *notes[:_NOTES_SHOWN], *more])
    return Outcome(source, "ignored" if used else "refused", reason=reason, notable=True)


def _left_out(file: ListedFile) -> Outcome:
    match kind_of(file.source):
        case Kind.HIDDEN if stands_for(file.source) != file.source:
            reason = "it is only in iCloud. Download it."
        case Kind.HIDDEN:
            return Outcome(file.source, "ignored", reason="a hidden file")
        case Kind.OTHER:
            return Outcome(file.source, "ignored", reason="not an image")
        case Kind.UNREADABLE_IMAGE:
            reason = "moodloop does not read this format. Export it as JPEG, PNG or TIFF."
        case Kind.UNREADABLE_TABLE:
            return Outcome(
                file.source, "ignored", reason="gave metadata to no file. Save it as metadata.csv.", notable=True
            )
        case _:
            reason = f"the file cannot be read: {file.problem}" if file.problem else TOO_LARGE
    return Outcome(file.source, "refused", reason=reason)
