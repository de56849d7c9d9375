from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from moodloop.catalog.metadata import Row
from moodloop.catalog.planning import Entry, described, plan
from moodloop.runtime.catalogs import Design
from moodloop.runtime.images import StoredImage

folders = st.dictionaries(
    st.sampled_from(["a.jpg", "b.jpg", "c.jpg", "d.jpg", "e.jpg"]),
    st.tuples(st.sampled_from("wxyz"), st.sampled_from(["", "", "1", "2", "3"])),
).map(lambda files: [Entry(source, sha, row=Row(own_id)) for source, (sha, own_id) in sorted(files.items())])


def ingest(designs, entries, sync):
    steps = plan(entries, designs, sync=sync, spared=())
    after = {design.uid: design for design in designs}
    for step in steps:
        image = StoredImage(step.entry.sha256, 1, 1, "", "")
        if step.action == "add":
            uid = str(max(map(int, [0, *after, *(design.uid for design in designs)])) + 1)
            after[uid] = described(Design(uid, image, 0), step.entry)
        elif step.action == "change":
            after[step.design] = described(replace(after[step.design], image=image), step.entry)
        elif step.action == "remove":
            del after[step.design]
    return list(after.values()), steps


@settings(derandomize=True, max_examples=400, deadline=None)
@given(folders, folders, st.booleans())
def test_any_folder_over_any_catalog(first, second, sync):
    before, _ = ingest([], first, sync=False)
    after, steps = ingest(before, second, sync)

    answered = [source for s in steps if s.action != "remove" for source in (s.entry.source, *s.copies)]
    assert sorted(answered) == [entry.source for entry in second]
    ids = [design.id for design in after if design.id]
    assert len(ids) == len(set(ids))
    accepted = {step.entry.sha256 for step in steps if step.action not in ("refuse", "remove")}
    images = {design.image.sha256 for design in after}
    assert images == accepted if sync else images >= accepted and all(design in after for design in before)

    again, _ = ingest(after, second, sync)
    assert again == after
