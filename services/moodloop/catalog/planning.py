"""Decides what an ingest does with each file, given the designs that the catalog has."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from moodloop.catalog.file_kinds import default_title
from moodloop.catalog.metadata import Row
from moodloop.runtime.catalogs import Design
from moodloop.runtime.database import Record
from moodloop.runtime.errors import quoted


class Entry(Record, frozen=True):
    source: str
    sha256: str = ""
    size: int = 0
    row: Row = msgspec.field(default_factory=Row)


class Step(msgspec.Struct, omit_defaults=True):
    action: Literal["add", "keep", "change", "remove", "refuse"]
    entry: Entry
    design: str = ""
    reason: str = ""
    copies: list[str] = []
    """The sources of other files that are the same design."""


def plan(entries: Sequence[Entry], designs: Sequence[Design], *, sync: bool, spared: Collection[str]) -> list[Step]:
    """Match files to designs by the caller's id, then by content, and with `sync` then by path.

    With `sync`, designs that match nothing are removed, except those at or below a `spared` path and
    made ones, whose recipes no folder has.
    """
    planner = _Planner(designs, sync)
    named = planner.match_ids([entry for entry in entries if entry.row.id])
    planner.match_contents(named, [entry for entry in entries if not entry.row.id])
    if sync:
        planner.match_paths()
        gone = (design for design in planner.free.values() if not _is_below(design.source, spared))
        planner.steps += [Step("remove", Entry(design.source), design.uid) for design in gone if not design.origin]
    return planner.steps


def described(design: Design, entry: Entry) -> Design:
    """Return the design as the file has it, but for the image. Attributes with no column are kept."""
    had_default_title = design.title == default_title(design.source)
    attributes = {**design.attributes, **entry.row.attributes}
    return replace(
        design,
        source=entry.source,
        id=entry.row.id or design.id,
        title=entry.row.title or (default_title(entry.source) if had_default_title else design.title),
        attributes={name: value for name, value in attributes.items() if value is not None},
    )


def id_taken(own_id: str) -> str:
    return f"the id {quoted(own_id)} already has another image. Ingest with sync to replace it."


def _is_below(source: str, paths: Collection[str]) -> bool:
    return any(path in paths for path in itertools.accumulate(source.split("/"), lambda above, part: f"{above}/{part}"))


class _Planner:
    def __init__(self, designs: Sequence[Design], sync: bool) -> None:
        self.sync = sync
        self.steps: list[Step] = []
        self.free = {design.uid: design for design in designs}
        self._stacks: dict[tuple[str, str | None, bool], list[Design]] = defaultdict(list)
        for design in sorted(designs, key=lambda design: (design.source, design.uid), reverse=True):
            for source, without_id in itertools.product((design.source, None), {False, not design.id}):
                self._stacks[design.image.sha256, source, without_id].append(design)

    def match_ids(self, entries: list[Entry]) -> list[Step]:
        """Return the steps for ids that the catalog does not have."""
        designs = {design.id: design for design in self.free.values()}
        steps: dict[str, Step] = {}
        for entry in entries:
            own_id = entry.row.id
            if first := steps.get(own_id):
                if first.entry.sha256 == entry.sha256:
                    first.copies.append(entry.source)
                else:
                    self._refuse(entry, f"{quoted(first.entry.source)} has the same id, {quoted(own_id)}.")
            elif (design := designs.get(own_id)) and design.image.sha256 != entry.sha256 and not self.sync:
                self._refuse(entry, id_taken(own_id))
            else:
                steps[own_id] = self._add(entry)
                if design:
                    self._claim(steps[own_id], design)
        return [step for step in steps.values() if not step.design]

    def match_contents(self, named: list[Step], unnamed: list[Entry]) -> None:
        for step in named:
            entry, without_id = step.entry, not self.sync
            if twin := self._twin(entry, entry.source, without_id) or self._twin(entry, None, without_id):
                self._claim(step, twin)
        rest = []
        for entry in unnamed:
            if twin := self._twin(entry, entry.source):
                self._claim(self._add(entry), twin)
            else:
                rest.append(entry)
        steps = {step.entry.sha256: step for step in reversed(self.steps) if step.action != "refuse"}
        for entry in rest:
            if first := steps.get(entry.sha256):
                first.copies.append(entry.source)
            else:
                steps[entry.sha256] = self._add(entry)
                if twin := self._twin(entry, None):
                    self._claim(steps[entry.sha256], twin)

    def match_paths(self) -> None:
        designs = {design.source: design for design in self.free.values()}
        for step in self.steps:
            design = designs.get(step.entry.source)
            # Under another id and with another image, it is another design that took over the name.
            if step.action == "add" and design and not (design.id and step.entry.row.id):
                self._claim(step, design)

    def _twin(self, entry: Entry, source: str | None, without_id: bool = False) -> Design | None:
        """Return the first free design with the entry's image, and with this source unless it is None."""
        stack = self._stacks.get((entry.sha256, source, without_id), [])
        while stack and stack[-1].uid not in self.free:
            stack.pop()
        return stack[-1] if stack else None

    def _add(self, entry: Entry) -> Step:
        self.steps.append(step := Step("add", entry))
        return step

    def _refuse(self, entry: Entry, reason: str) -> None:
        self.steps.append(Step("refuse", entry, reason=reason))

    def _claim(self, step: Step, design: Design) -> None:
        del self.free[design.uid]
        step.design, step.action = design.uid, "keep"
        if self.sync:
            if design.image.sha256 != step.entry.sha256 or described(design, step.entry) != design:
                step.action = "change"
        elif described(design, replace(step.entry, source=design.source)) != design:
            step.reason = "its metadata differs from the catalog's. Ingest with sync to apply it."
