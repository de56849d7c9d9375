"""Reads a table as spreadsheets save it."""

import csv
import io
import itertools
import math
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from moodloop.runtime.attributes import folded
from moodloop.runtime.errors import Invalid, quoted
from moodloop.runtime.images import read_upload
from moodloop.runtime.objects import Objects

Value = str | float | bool

_HEADER_WITHIN = 50
_MAX_BYTES = 20_000_000
_NO_FILE_COLUMN = 'no column is headed "file". Add one with the name of each image.'
_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none", "#div/0!", "#value!", "#ref!", "#num!"}
_UNITS = set("$€£¥₹%")
_NUMERIC = re.compile(r"[\d\s.,'’+−$€£¥₹%-]+([Ee][-+]\d+)?")
_GAPS = " \u00a0\u202f'’"
# No leading zero: "007" is a code, not a number.
_NUMBERS = {
    mark: re.compile(
        rf"[-+]?(?=\{mark}?\d)(0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}([{group}{_GAPS}]\d{{3}}){{1,4}})?(\{mark}\d+)?(E[-+]\d+)?",
        re.ASCII | re.IGNORECASE,
    )
    for mark, group in ((".", ","), (",", "."))
}


@dataclass(frozen=True)
class Table:
    columns: dict[str, list[str]]
    """Cells by their heading in lowercase."""
    lines: list[int]
    delimiter: str
    notes: list[str]


def uploaded_table(objects: Objects, tenant: str, sha256: str) -> bytes:
    if len(data := read_upload(objects, tenant, sha256)) > _MAX_BYTES:
        raise Invalid("TOO_LONG", "the table is larger than 20 MB. Split it.")
    return data


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def read_table(data: bytes, *key_headings: Collection[str], if_none: str = _NO_FILE_COLUMN) -> Table:
    """Read the table whose header is the first row with a heading from each of these sets."""
    try:
        text = unicodedata.normalize("NFC", data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Invalid("BAD_TABLE", f'line {line} is not UTF-8 text. Save the table as "CSV UTF-8".') from None
    found = [(header, mark) for mark in ",;\t|" if (header := _find_header(text, mark, key_headings))]
    if not found:
        raise Invalid("BAD_TABLE", if_none)
    (header_line, headings), delimiter = max(found, key=lambda pair: len(pair[0][1]))
    if repeated := [heading for heading in headings if heading and headings.count(heading) > 1]:
        raise Invalid("BAD_TABLE", f"two columns are headed {quoted(repeated[0])}. Rename one.")
    table = Table({heading: [] for heading in headings if heading}, [], delimiter, [])
    _read_rows(table, text, header_line, headings)
    return table


def typed_columns(table: Table, headings: Collection[str]) -> dict[str, list[Value | None]]:
    """Give each column one type. A blank cell is None, and numbers that read two ways stay text."""
    strays = {heading: _strays(table.columns[heading]) for heading in headings}
    readings = {
        heading: _number_readings(["" if row in rows else cell for row, cell in enumerate(table.columns[heading])])
        for heading, rows in strays.items()
    }
    certain = {next(iter(marks)) for marks in readings.values() if len(marks) == 1}
    typed: dict[str, list[Value | None]] = {}
    for heading, marks in readings.items():
        cells = table.columns[heading]
        if len(marks) == 2 and marks["."] != marks[","]:
            if len(certain) == 1:
                marks = {mark: marks[mark] for mark in certain}
            elif table.delimiter == "," and not any("," in cell for cell in cells):
                marks = {".": marks["."]}
            else:
                row = next(row for row, number in enumerate(marks["."]) if number != marks[","][row])
                both = f"{marks['.'][row]:g} or {marks[','][row]:g}"
                table.notes.append(
                    f"line {table.lines[row]}: {quoted(cells[row])} can be {both}, so {quoted(heading)} "
                    "stays text. Save it with two decimals or with no thousands separator."
                )
                marks = {}
        typed[heading] = list(next(iter(marks.values()))) if marks else _words(cells)
        if marks and strays[heading]:
            first = min(strays[heading])
            table.notes.append(
                f"line {table.lines[first]}: {quoted(cells[first])} is text among the numbers of {quoted(heading)}."
            )
            for row in strays[heading]:
                typed[heading][row] = cells[row]
    return typed


def _reader(text: str, delimiter: str, *, strict: bool) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _find_header(text: str, delimiter: str, key_headings: Collection[Collection[str]]) -> tuple[int, list[str]] | None:
    reader = _reader(text[:100_000], delimiter, strict=False)
    for row in itertools.islice(reader, _HEADER_WITHIN):
        headings = [folded(cell) for cell in row]
        if all(any(heading in choices for heading in headings) for choices in key_headings):
            return reader.line_num, headings
    return None


def _read_rows(table: Table, text: str, header_line: int, headings: list[str]) -> None:
    reader = _reader(text, table.delimiter, strict=True)
    line = 0
    try:
        for row in reader:
            line, cells = reader.line_num, [cell.strip() for cell in row]
            if line <= header_line or not any(cells):
                continue
            if any(cells[len(headings) :]):
                table.notes.append(f"line {line} has more cells than the header, and is left out. Quote its text.")
                continue
            table.lines.append(line)
            for heading, cell in itertools.zip_longest(headings, cells, fillvalue=""):
                if heading:
                    table.columns[heading].append(cell)
    except csv.Error as error:
        raise Invalid("BAD_TABLE", f"line {line + 1} cannot be read ({error}). Check its quotation marks.") from None


def _strays(cells: list[str]) -> set[int]:
    """Return the rows, such as "TBD", that are a small minority in a column of numbers."""
    filled = [(row, cell) for row, cell in enumerate(cells) if not is_blank(cell)]
    strays = {row for row, cell in filled if not _NUMERIC.fullmatch(cell)}
    return strays if len(strays) <= len(filled) / 4 else set()


def _number_readings(cells: list[str]) -> dict[str, list[float | None]]:
    """Return the column as numbers for each decimal mark under which all of it is numbers."""
    filled = [None if is_blank(cell) else cell.replace("−", "-") for cell in cells]
    if len(units := _UNITS.intersection("".join(filter(None, filled)))) == 1:
        filled = [cell and cell.replace(min(units), "", 1).strip() for cell in filled]
    readings = {}
    for mark, pattern in _NUMBERS.items():
        if any(filled) and all(pattern.fullmatch(cell) for cell in filled if cell):
            plain = str.maketrans(mark, ".", _GAPS + ",.".replace(mark, ""))
            numbers = [float(cell.translate(plain)) if cell else None for cell in filled]
            if all(math.isfinite(number) for number in numbers if number):
                readings[mark] = numbers
    return readings


def _words(cells: list[str]) -> list[Value | None]:
    if all(cell.casefold() in ("true", "false", "") for cell in cells):
        return [cell.casefold() == "true" if cell else None for cell in cells]
    return [cell or None for cell in cells]
