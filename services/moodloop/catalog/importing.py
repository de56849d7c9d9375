"""Carries out the steps of a plan."""

import time
from collections.abc import Callable, Collection, Sequence
from typing import Literal

from msgspec.structs import replace

from moodloop.catalog.catalogs import check_not_scratch
from moodloop.catalog.designs import Change, by_id, by_image, by_source, check_fields, find_designs, write_designs
from moodloop.catalog.file_kinds import Kind, kind_of
from moodloop.catalog.planning import Entry, Step, described, id_taken, plan
from moodloop.catalog.thumbnails import make_thumbnails, stored_image
from moodloop.catalog.uploads import missing_uploads
from moodloop.runtime.attributes import every_design
from moodloop.runtime.catalogs import Catalog, Design, read_designs
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Database, Pipeline, Record
from moodloop.runtime.errors import AlreadyExists, Invalid, ServiceError
from moodloop.runtime.images import StoredImage
from moodloop.runtime.names import digest

Status = Literal["added", "duplicate", "refused", "ignored", "updated", "removed"]


class Outcome(Record, frozen=True):
    source: str
    status: Status
    design: str = ""
    reason: str = ""
    notable: bool = False
    """Whether the reason is worth a person's attention although the file was not refused."""


def plan_for(
    db: Database, catalog: Catalog, entries: Sequence[Entry], *, sync: bool = False, spared: Collection[str] = ()
) -> list[Step]:
    """Plan against the catalog as it is now. Without `sync`, read only the designs that could match."""
    if sync:
        designs = list(every_design(db, catalog))
    else:
        lookups = {by_image(entry.sha256) for entry in entries} | {by_id(e.row.id) for e in entries if e.row.id}
        designs = find_designs(db, catalog, list(lookups))
    steps = plan(entries, designs, sync=sync, spared=spared)
    # A name that follows from the file lets two ingests of it at once make one design.
    unnamed = [step for step in steps if step.action == "add"]
    if not sync:
        older = {d.source for d in find_designs(db, catalog, [by_source(step.entry.source) for step in unnamed])}
        for step in unnamed:
            if step.entry.source in older:
                step.reason = "the catalog has another image from this path. Ingest with sync to drop it."
    known = {design.uid for design in designs}

    def is_twin(step: Step, design: Design) -> bool:
        """Say whether the other ingest has added this very file since the designs were read."""
        return design.uid not in known and (design.image.sha256, design.id) == (step.entry.sha256, step.entry.row.id)

    while unnamed:
        for step in unnamed:
            step.design = digest(step.design, step.entry.row.id, step.entry.sha256)
        taken = read_designs(db, catalog, [step.design for step in unnamed])
        unnamed = [step for step in unnamed if step.design in taken and not is_twin(step, taken[step.design])]
    return steps


def prepare_images(runtime: Runtime, tenant: str, entries: Sequence[Entry]) -> dict[str, StoredImage | Outcome]:
    """Return each file's image, or why it has none, by its source."""
    images = make_thumbnails(runtime.objects, tenant, [entry.sha256 for entry in entries])
    return {
        entry.source: image if isinstance(image, StoredImage) else _unusable(entry.source, image)
        for entry, image in zip(entries, images, strict=True)
    }


def new_images(db: Database, catalog: Catalog, steps: Sequence[Step]) -> list[Entry]:
    """Return the files that have to be decoded."""
    present = read_designs(db, catalog, [step.design for step in steps])
    return [
        step.entry
        for step in steps
        if step.action in ("add", "change")
        and (step.design not in present or present[step.design].image.sha256 != step.entry.sha256)
    ]


def apply_steps(
    runtime: Runtime,
    catalog: Catalog,
    steps: Sequence[Step],
    images: dict[str, StoredImage | Outcome],
    report: Callable[[Pipeline, list[Outcome]], None],
    *,
    refresh: bool,
) -> None:
    """Write the designs, and whatever `report` queues, in one transaction. `images` is by source."""

    def decide(pipe: Pipeline) -> list[Change]:
        present = read_designs(runtime.db, catalog, [step.design for step in steps])
        lookups = [by_id(step.entry.row.id) for step in steps if step.entry.row.id]
        holders = {design.id: design.uid for design in find_designs(runtime.db, catalog, lookups)}
        changes, outcomes = [], []
        for step in steps:
            old = present.get(step.design)
            holder = holders.get(step.entry.row.id, step.design)
            outcome, new = _resolve(step, old, images.get(step.entry.source), id_is_free=holder == step.design)
            outcomes += with_copies(outcome, step)
            if new != old:
                changes.append((old, new))
        report(pipe, outcomes)
        return changes

    write_designs(runtime, catalog, decide, refresh=refresh)


def with_copies(outcome: Outcome, step: Step) -> list[Outcome]:
    copy = Outcome("", "duplicate", outcome.design, f"the same file as {step.entry.source}")
    return [outcome, *(replace(copy if outcome.design else outcome, source=source) for source in step.copies)]


def create_design(runtime: Runtime, catalog: Catalog, entry: Entry) -> Design:
    check_not_scratch(catalog.name)
    check_fields(entry.row.id, entry.row.title, entry.row.attributes)
    missing_uploads(runtime.db, catalog.tenant, [entry.sha256])
    [step] = plan_for(runtime.db, catalog, [entry])
    if step.action == "keep" and step.reason:
        name = catalog.design_name(step.design)
        raise AlreadyExists("DESIGN_EXISTS", f"This image already is {name}, with other fields. Update that design.")
    if step.action == "add":
        runtime.quotas.check_compute(catalog.tenant)
        image = stored_image(runtime, catalog.tenant, entry.sha256)
        apply_steps(runtime, catalog, [step], {entry.source: image}, lambda *_: None, refresh=True)
    design = read_designs(runtime.db, catalog, [step.design]).get(step.design)
    if not design or design.image.sha256 != entry.sha256:
        raise AlreadyExists("ID_TAKEN", id_taken(entry.row.id))
    return design


def _unusable(source: str, error: ServiceError) -> Outcome:
    if kind_of(source) is Kind.UNNAMED and error.reason in ("NOT_AN_IMAGE", "EMPTY_FILE"):
        return Outcome(source, "ignored", reason="not an image")
    return Outcome(source, "refused", reason=str(error))


def _resolve(
    step: Step, old: Design | None, image: StoredImage | Outcome | None, *, id_is_free: bool
) -> tuple[Outcome, Design | None]:
    """Return the outcome and the design as it is to be. The catalog may have changed since the plan."""
    source = step.entry.source
    same_image = old and old.image.sha256 == step.entry.sha256
    if step.action == "remove":
        return Outcome(source, "removed", step.design), None
    if isinstance(image, Outcome):
        return image, old
    if same_image and step.action != "change":
        return Outcome(source, "duplicate", step.design, step.reason, bool(step.reason)), old
    if not id_is_free or (old and step.action == "add"):
        return Outcome(source, "refused", reason=id_taken(step.entry.row.id)), old
    if old and same_image:
        new = described(old, step.entry)
    elif old and image:
        new = described(replace(old, image=image, origin=None), step.entry)
    elif image:
        new = described(Design(step.design, image, time.time()), step.entry)
    else:
        return Outcome(source, "refused", reason="its design changed during the ingest. Ingest again."), old
    try:
        check_fields(new.id, new.title, new.attributes)
    except Invalid as error:
        return Outcome(source, "refused", reason=str(error)), old
    return Outcome(source, "updated" if old else "added", step.design, step.reason, bool(step.reason)), new
