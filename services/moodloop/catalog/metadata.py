"""Matches the rows of a table to files, or to designs."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import msgspec

from moodloop.catalog.designs import check_fields
from moodloop.runtime.database import Record
from moodloop.runtime.errors import Invalid, quoted
from moodloop.runtime.file_names import file_finder
from moodloop.runtime.tables import Table, Value, is_blank, read_table, typed_columns

_FILE_HEADINGS = ("file", "filename", "file name", "file_name", "path", "image")
_MANGLED_ID = re.compile(r"\d([.,]\d+)?E\+\d+")


class Row(Record, frozen=True):
    """What the caller says about a file."""

    id: str = ""
    title: str = ""
    attributes: dict[str, Value | None] = msgspec.field(default_factory=dict)
    """None for a blank cell, which clears the attribute."""

    def under(self, nearer: "Row") -> "Row":
        return Row(nearer.id or self.id, nearer.title or self.title, self.attributes | nearer.attributes)


def read_metadata(data: bytes, folder: str, sources: Sequence[str]) -> tuple[dict[str, Row], list[str]]:
    """Return the rows by source, and notes on whatever was left out."""
    table = read_table(data, _FILE_HEADINGS)
    return _rows(table, _file_heading(table), file_finder(folder, sources)), table.notes


def read_attribute_table(data: bytes, designs: Mapping[str, tuple[str, str]]) -> tuple[dict[str, Row], list[str]]:
    """Return the rows by design, and notes. `designs` has each one's id and source."""
    table = read_table(data, ("id", *_FILE_HEADINGS))
    by_id = {own_id: uid for uid, (own_id, _) in designs.items() if own_id}
    if "id" in table.columns and (by_id or not _file_heading(table)):

        def find(own_id: str) -> str:
            if own_id not in by_id:
                raise Invalid("BAD_TABLE", f"No design has the id {quoted(own_id)}.")
            return by_id[own_id]

        return _rows(table, "id", find), table.notes
    by_source = {source: uid for uid, (_, source) in designs.items()}
    rows = _rows(table, _file_heading(table), file_finder("", [source for _, source in designs.values()]))
    return {by_source[source]: row for source, row in rows.items()}, table.notes


def _file_heading(table: Table) -> str:
    return next((heading for heading in _FILE_HEADINGS if heading in table.columns), "")


def _rows(table: Table, key_heading: str, find: Callable[[str], str]) -> dict[str, Row]:
    title_heading = "title" if "title" in table.columns else "name"
    blank = [""] * len(table.lines)
    ids, titles = (table.columns.get(heading, blank) for heading in ("id", title_heading))
    # Data frames write whole numbers so when their column has a blank.
    if any(ids) and all(re.fullmatch(r"\d+\.0|", own_id) for own_id in ids):
        ids = table.columns["id"] = [own_id.removesuffix(".0") for own_id in ids]
    attributes = typed_columns(
        table, [h for h in table.columns if h not in (_file_heading(table), "id", title_heading)]
    )
    found: dict[str, list[tuple[int, Row]]] = defaultdict(list)
    for index, (line, name) in enumerate(zip(table.lines, table.columns[key_heading], strict=True)):
        row = Row(
            "" if is_blank(ids[index]) else ids[index],
            titles[index],
            {heading: cells[index] for heading, cells in attributes.items()},
        )
        try:
            if _MANGLED_ID.fullmatch(row.id):
                raise Invalid("BAD_TABLE", f"A spreadsheet has turned its id into {row.id}. Format the column as text.")
            check_fields(row.id, row.title, row.attributes)
            found[find(name)].append((line, row))
        except Invalid as error:
            table.notes.append(f"line {line} is left out. {error}")
    rows = {}
    for source, ((line, row), *others) in found.items():
        if other := next((other_line for other_line, other in others if other != row), None):
            table.notes.append(f"lines {line} and {other} are for the same design but disagree, and are left out.")
        else:
            rows[source] = row
    return rows
