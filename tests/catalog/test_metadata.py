import pytest

from moodloop.catalog.metadata import Row, read_metadata
from moodloop.runtime.errors import Invalid

FILES = ["a.jpg", "spring/été.png"]
CLEAN = 'file,id,title,price,color\na.jpg,007,"Café, noir",1250.5,black\nspring/été.png,B2,Été,9.99,\n'
ROWS = {
    "a.jpg": Row("007", "Café, noir", {"price": 1250.5, "color": "black"}),
    "spring/été.png": Row("B2", "Été", {"price": 9.99, "color": None}),
}
SEMICOLONS = "file;id;title;price;color\na.jpg;007;Café, noir;1.250,50;black\nspring/été.png;B2;Été;9,99;\n"


def column(*cells, delimiter=";"):
    files = [f"{n}.jpg" for n in range(len(cells))]
    lines = [f"file{delimiter}x", *(f'{name}{delimiter}"{cell}"' for name, cell in zip(files, cells, strict=True))]
    rows, notes = read_metadata("\n".join(lines).encode(), "", files)
    return [rows[name].attributes["x"] for name in files], notes


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        SEMICOLONS.encode(),
        ("sep=;\n" + SEMICOLONS).encode(),
        SEMICOLONS.replace(";", "\t").encode(),
        ("Spring range,,,,\n,,,,\n" + CLEAN + ",,,,\n\n").encode(),
        CLEAN.replace("file,id,title,price", "File Name, ID ,Title,PRICE").encode(),
        CLEAN.replace("a.jpg", "A.JPG").replace("spring/", ".\\spring\\").encode(),
        CLEAN.replace("a.jpg", "a").replace("spring/", "").encode(),
        CLEAN.replace("a.jpg", "C:\\Photos\\a.jpg").replace("spring/", "https://shop.example/").encode(),
        CLEAN.replace("é", "e\u0301").encode(),
        CLEAN.replace("1250.5", '"1,250.50"').encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved):
    assert read_metadata(saved, "", FILES) == (ROWS, [])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1 250,5", "3"], [1250.5, 3]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["−2", "n/a", ""], [-2, None, None]),
        (["12,50 €", "3 €", ""], [12.5, 3, None]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["15%", "7.5%"], [15, 7.5]),
        (["$5", "5 €"], ["$5", "5 €"]),
        (["007", "12"], ["007", "12"]),
        (["12345678901234567890"], ["12345678901234567890"]),
        (["TRUE", "false"], [True, False]),
        (["=1+1", "none"], ["=1+1", "none"]),
    ],
)
def test_a_column_has_one_type(cells, values):
    assert column(*cells) == (values, [])


def test_a_number_that_reads_two_ways_stays_text_and_is_named():
    values, [note] = column("1.234", "12")
    assert values == ["1.234", "12"]
    assert "line 2" in note and "1.234 or 1234" in note


def test_a_stray_word_leaves_the_numbers_numbers_and_is_named():
    values, [note] = column("1,5", "2", "#DIV/0!", "3", "TBD")
    assert values == [1.5, 2, None, 3, "TBD"] and "line 6: 'TBD'" in note


def test_ids_that_a_spreadsheet_has_changed_are_put_right_or_named():
    def ids(*cells):
        lines = "".join(f"{name},{cell}\n" for name, cell in zip(FILES, cells, strict=True))
        rows, notes = read_metadata(f"file,id\n{lines}".encode(), "", FILES)
        return [row.id for row in rows.values()], notes

    assert ids("1001.0", "") == ids("1001", "#N/A") == (["1001", ""], [])
    found, [note] = ids("1.23457E+12", "7")
    assert found == ["7"] and "line 2" in note and "1.23457E+12" in note


def test_a_point_in_a_comma_separated_table_is_a_decimal_point():
    assert column("1.234", delimiter=",") == ([1.234], [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("file,title\nmissing.jpg,X\n", "No image is named 'missing.jpg'"),
        ("file,title\na.jpg,Red, large\n", "line 2 has more cells"),
        ("file,title\na.jpg,X\na.jpg,Y\n", "lines 2 and 3 are for the same design"),
        ("file,title\nfinal.png,X\n", "2 files fit 'final.png'"),
    ],
)
def test_a_row_that_cannot_be_trusted_is_left_out_and_named(text, note):
    rows, [found] = read_metadata(text.encode(), "", ["a.jpg", "x/final.png", "y/final.png"])
    assert rows == {}
    assert note in found


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,price\nx,1\n", 'headed "file"'),
        ("", 'headed "file"'),
        ("file,A,a\n", "two columns"),
        ('file,t\na,"x\n', "line 2"),
    ],
)
def test_an_unusable_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_metadata(text.encode(), "", FILES)


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1)])
def test_another_encoding_is_refused_and_not_guessed_at(encoding, line):
    with pytest.raises(Invalid, match=f"line {line} is not UTF-8"):
        read_metadata(CLEAN.encode(encoding), "", FILES)


def test_a_table_in_a_subfolder_speaks_only_of_the_files_below_it():
    rows, _ = read_metadata(b"file,id\na.jpg,1\n", "spring", ["a.jpg", "spring/a.jpg"])
    assert list(rows) == ["spring/a.jpg"]
