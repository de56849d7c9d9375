"""Lists a catalog's attributes, and sets them from a table."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from google.protobuf.struct_pb2 import ListValue
from msgspec.structs import replace

from moodloop.catalog.designs import Change, check_fields, write_designs
from moodloop.catalog.metadata import read_attribute_table
from moodloop.catalog.planning import Entry, described
from moodloop.runtime.attributes import every_design, folded
from moodloop.runtime.catalogs import Catalog, read_designs
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Database, Pipeline, batches
from moodloop.runtime.errors import Invalid
from moodloop.runtime.tables import uploaded_table
from moodloop.v1.catalog_pb2 import ListAttributesResponse

_SAMPLE = 5000
_LONGEST_CHOICE = 200


def list_attributes(db: Database, catalog: Catalog) -> ListAttributesResponse:
    columns: dict[str, list[str | float | bool]] = defaultdict(list)
    for design in itertools.islice(every_design(db, catalog), _SAMPLE):
        for name, value in design.attributes.items():
            columns[folded(name)].append(value)
    response = ListAttributesResponse()
    for name in sorted(sorted(columns, key=lambda name: -len(columns[name]))[:200]):
        attribute = response.attributes.add(name=name)
        if numbers := [value for value in columns[name] if isinstance(value, float)]:
            attribute.min, attribute.max = min(numbers), max(numbers)
        words = Counter(v for v in columns[name] if not isinstance(v, float) and len(str(v)) <= _LONGEST_CHOICE)
        values = ListValue()
        values.extend(sorted(words, key=lambda word: (-words[word], str(word)))[:50])
        attribute.values.extend(values.values)
    return response


def import_attributes(runtime: Runtime, catalog: Catalog, sha256: str) -> tuple[int, list[str]]:
    """Return how many designs the table gave attributes to, and notes on what was left out."""
    data = uploaded_table(runtime.objects, catalog.tenant, sha256)
    keys = {design.uid: (design.id, design.source) for design in every_design(runtime.db, catalog)}
    rows, notes = read_attribute_table(data, keys)
    refused: dict[str, str] = {}

    def changes(uids: Sequence[str], _: Pipeline) -> list[Change]:
        found: list[Change] = []
        for uid, old in read_designs(runtime.db, catalog, uids).items():
            new = described(old, Entry(old.source, row=replace(rows[uid], id="")))
            try:
                check_fields(new.id, new.title, new.attributes)
                found.append((old, new))
            except Invalid as error:
                refused[uid] = f"{old.id or old.source} is left out. {error}"
        return found

    for part in batches(list(rows), 500):
        write_designs(runtime, catalog, partial(changes, part))
    return len(rows) - len(refused), [*notes, *refused.values()][:100]
