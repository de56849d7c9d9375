"""Reads curators' connections from a table."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from moodloop.connections.curation import Verdict, checked
from moodloop.runtime.attributes import folded
from moodloop.runtime.catalogs import Catalog, Design
from moodloop.runtime.errors import Invalid, quoted
from moodloop.runtime.file_names import file_finder
from moodloop.runtime.tables import Table, is_blank, read_table

_SUFFIXES = ["", *(gap + word for gap in " _" for word in ("id", "file", "title", "design", "object"))]
_FROM = [word + suffix for word in ("from", "first", "source", "start") for suffix in _SUFFIXES]
_TO = [word + suffix for word in ("to", "second", "target", "end", "last") for suffix in _SUFFIXES]
_CAPTION = ("caption", "description", "reason", "text", "label", "note")
_KIND, _BANNED = ("kind", "action"), ("banned", "ban")
_IS_BAN = {"pin": False, "pinned": False, "ban": True, "banned": True}
_IS_YES = {"no": False, "false": False, "0": False, "yes": True, "true": True, "1": True, "x": True}
_NO_ENDS = 'no columns are headed "from" and "to". Add them, with the id, file or title of each design.'


def read_connections(
    data: bytes, catalog: Catalog, designs: Collection[Design], stored: Callable[[list[str]], dict[str, Verdict]]
) -> tuple[dict[str, Verdict], list[str]]:
    """Return the connections by pair, and notes on whatever was left out.

    A blank cell changes nothing: a `stored` ban or caption stays unless a row says otherwise.
    """
    table = read_table(data, _FROM, _TO, if_none=_NO_ENDS)
    headings = [_heading(table, choices) for choices in (_FROM, _TO, _CAPTION, _KIND, _BANNED)]
    notes = [f"the column {quoted(h)} is not used." for h in table.columns if h not in headings] + table.notes
    find, blank = _finder(catalog, designs), [""] * len(table.lines)
    found: dict[str, list[tuple[int, Verdict]]] = defaultdict(list)
    said: set[str] = set()
    columns = (table.columns.get(heading, blank) for heading in headings)
    for line, first, second, caption, kind, banned in zip(table.lines, *columns, strict=True):
        try:
            is_ban = _choice(kind, _IS_BAN, '"pin" or "ban"') or _choice(banned, _IS_YES, '"yes" or "no"')
            pair, verdict = checked(find(first), find(second), Verdict("" if is_blank(caption) else caption, is_ban))
            found[pair].append((line, verdict))
            if not (is_blank(kind) and is_blank(banned)):
                said.add(pair)
        except Invalid as error:
            notes.append(f"line {line} is left out. {error}")
    verdicts, before = {}, stored(list(found))
    for pair, rows in found.items():
        kept, verdicts[pair] = max(rows, key=lambda row: (row[1].banned, bool(row[1].caption)))
        notes += [
            f"line {line} is left out. Line {kept} connects the same designs in another way."
            for line, verdict in rows
            if verdict != verdicts[pair]
        ]
        old = before.get(pair, Verdict())
        verdicts[pair] = Verdict(verdicts[pair].caption or old.caption, verdicts[pair].banned)
        if old.banned and pair not in said:
            del verdicts[pair]
            notes.append(f'line {kept} is left out. That hop is banned: write "pin" under "kind" to lift the ban.')
    return verdicts, notes


def _heading(table: Table, choices: Sequence[str]) -> str:
    return next((heading for heading in choices if heading in table.columns), "")


def _choice(cell: str, meanings: dict[str, bool], advice: str) -> bool:
    if not is_blank(cell) and folded(cell) not in meanings:
        raise Invalid("BAD_TABLE", f"{quoted(cell)} should be {advice}.")
    return meanings.get(folded(cell), False)


def _finder(catalog: Catalog, designs: Collection[Design]) -> Callable[[str], str]:
    """Find a design by its name or id, else by its file, else by its title."""
    exact = {key: design.uid for design in designs for key in (design.id, catalog.design_name(design.uid)) if key}
    by_source = {design.source: design.uid for design in designs}
    find_file = file_finder("", [design.source for design in designs if design.source])
    by_id, by_title = defaultdict(list), defaultdict(list)
    for design in designs:
        by_id[folded(design.id)].append(design.uid)
        by_title[folded(design.title)].append(design.uid)

    def find(cell: str) -> str:
        if not cell:
            raise Invalid("BAD_TABLE", "One of its designs is missing.")
        # Data frames write whole numbers so when their column has a blank.
        if uid := exact.get(cell) or exact.get(cell.removesuffix(".0")):
            return uid
        if len(matches := by_id.get(folded(cell), [])) != 1:
            try:
                return by_source[find_file(cell)]
            except Invalid as error:
                if not (matches := by_title.get(folded(cell), [])) and error.reason == "AMBIGUOUS_FILE":
                    raise
        if len(matches) > 1:
            raise Invalid("BAD_TABLE", f"{len(matches)} designs have the title {quoted(cell)}. Use an id or a file.")
        if not matches:
            raise Invalid("BAD_TABLE", f"No design has the id, file or title {quoted(cell)}.")
        return matches[0]

    return find
