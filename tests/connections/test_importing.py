import pytest

from moodloop.connections.curation import Verdict
from moodloop.connections.importing import read_connections
from moodloop.runtime.catalogs import Catalog, Design
from moodloop.runtime.errors import Invalid

CATALOG = Catalog("tenant", "uid", "catalogs/museum")
DESIGNS = [
    Design("a", None, 0, "chairs/windsor.jpg", "101", "Windsor chair"),
    Design("b", None, 0, "cups/1.jpg", "102", "Cup"),
    Design("c", None, 0, "mugs/1.jpg", "", "Cup"),
]


def read(text, stored=None):
    return read_connections(text.encode(), CATALOG, DESIGNS, lambda _: stored or {})


@pytest.mark.parametrize(
    "text",
    [
        'from,to,caption\n101,102,"Oak, turned"\n',
        "\ufeffConnections 2026;;\r\n;;\r\nFrom ; To ; Caption\r\n102.0;101.0;Oak, turned\r\n;;\r\n",
        "caption\tsource id\ttarget id\nOak, turned\tWINDSOR  chair\tcups\\1.JPG\n",
        'Source,Museum archive,\n,,\nfrom,to,caption\n101,102,"Oak, turned"\n',
        'first,second,caption,kind\nwindsor,catalogs/museum/designs/b,"Oak, turned",Pin\n',
    ],
)
def test_a_table_is_read_as_people_save_it(text):
    assert read(text) == ({"a b": Verdict("Oak, turned")}, [])


def test_rows_that_cannot_be_used_are_named_and_the_rest_go_in():
    rows = ["101,102,", "101,Cup,", "101,1.jpg,", "101,teapot,", "101,101,", "101,,", "102,mugs/1.jpg,maybe"]
    verdicts, notes = read("\n".join(["from,to,kind", *rows]))
    assert list(verdicts) == ["a b"]
    causes = ["2 designs have the title", "2 files fit", "'teapot'", "two different", "missing", "'maybe'"]
    for line, (note, cause) in enumerate(zip(notes, causes, strict=True), 3):
        assert note.startswith(f"line {line} ") and cause in note


def test_stored_bans_and_captions_stay_unless_a_row_says_otherwise():
    stored = {"a b": Verdict(banned=True), "a c": Verdict("Oak")}
    verdicts, [note] = read("from,to\n101,102\n101,mugs/1.jpg\n", stored)
    assert verdicts == {"a c": Verdict("Oak")} and "line 2" in note and "banned" in note
    assert read("from,to,kind\n101,102,pin\n", stored) == ({"a b": Verdict()}, [])


def test_a_ban_wins_over_a_pin_of_the_same_hop():
    verdicts, [note] = read("from,to,banned\n101,102,no\n102,101,TRUE\n")
    assert verdicts == {"a b": Verdict(banned=True)} and "line 2" in note


@pytest.mark.parametrize("text", ["", "a,b\n101,102\n", "from,caption\n101,Oak\n"])
def test_a_table_without_both_ends_is_refused(text):
    with pytest.raises(Invalid, match='"from" and "to"'):
        read(text)
