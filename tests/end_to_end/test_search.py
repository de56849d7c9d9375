import io
import json

import numpy as np
import pytest
from PIL import Image

from tests.end_to_end.bottles import fits, pick
from tests.stacks.base import eventually, refusal


def found(matches):
    return [match.design.name for match in matches]


def share(matches, **wanted):
    return np.mean([fits(match.design, wanted) for match in matches])


def test_a_search_goes_by_the_aspect_that_is_asked_for(designer):
    example = pick(designer, color="blue", silhouette="round")
    by_color, by_shape = (designer.search("bottles", example, by=by, count=8) for by in ("color", "shape"))
    assert share(by_color, color="blue") > share(by_shape, color="blue")
    assert share(by_shape, silhouette="round") > share(by_color, silhouette="round")
    assert example not in found(by_color)
    assert [match.distance for match in by_color] == sorted(match.distance for match in by_color)


def test_an_upload_finds_its_own_design_first(designer, bottle_folder):
    best, second = designer.search("bottles", bottle_folder / "bottle-0007.jpg", count=2)
    assert (best.design.id, best.near_duplicate, second.near_duplicate) == ("bottle-0007", True, False)


def test_colors_and_color_words_find_bottles_of_that_color(designer):
    assert share(designer.search("bottles", colors="green", count=6), color="green") > 0.6
    assert found(designer.search("bottles", words="Red and gold")) == found(
        designer.search("bottles", colors=["red", "gold"])
    )


def test_proportions_and_what_to_avoid_count_without_text(designer):
    def ratio(words):
        matches = designer.search("bottles", words=words, count=6)
        assert share(matches, color="blue") > 0.6 and not matches.notes
        return np.mean([designer.describe(name).aspect_ratio for name in found(matches)])

    tall, either, squat = map(ratio, ("blue, tall and slim", "blue", "blue and squat"))
    assert tall < either < squat and tall < 0.75 * squat
    assert share(designer.search("bottles", words="tall, but no blue", count=30), color="blue") < 0.05


def test_words_that_are_not_understood_are_named(designer):
    matches = designer.search("bottles", words="a happy red flask")
    assert found(matches) == found(designer.search("bottles", colors="red"))
    assert "'happy, flask'" in matches.notes[0]


def test_a_filter_alone_finds_all_that_is_within_it(designer, bottle_rows):
    matches = designer.search("bottles", where={"material": "glass"}, count=1000)
    assert sorted(m.design.id for m in matches) == [row["id"] for row in bottle_rows if row["material"] == "glass"]


def test_a_filter_still_fills_the_page(designer, bottle_rows):
    matches = designer.search("bottles", colors="red", where={"color": "blue"}, count=200)
    assert share(matches, color="blue") == 1
    assert len(matches) == sum(row["color"] == "blue" for row in bottle_rows)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({}, "EMPTY_SEARCH"),
        ({"colors": "blurple"}, "BAD_COLOR"),
        ({"words": "a happy flask"}, "TEXT_OFF"),
        ({"colors": "red", "by": "smell"}, "UNKNOWN_ASPECT"),
        ({"colors": "red", "by": {"look": float("nan")}}, "OUT_OF_RANGE"),
        ({"colors": "red", "where": {"flavor": "mint"}}, "UNKNOWN_ATTRIBUTE"),
        ({"like": b"not an image"}, "NOT_AN_IMAGE"),
    ],
)
def test_a_bad_search_is_refused_with_its_cause(designer, options, reason):
    assert refusal(designer.search, "bottles", **options) == reason


def test_search_and_duplicates_follow_the_catalog(stack, client, photos, tmp_path):
    folder = photos(range(12))
    original = client.ingest(folder, "few").files[0].design
    assert (len(client.search("few", original)), list(client.near_duplicates("few"))) == (11, [])
    resaved = io.BytesIO()
    Image.open(folder / "0.jpg").save(resaved, "JPEG", quality=85)
    copy = client.create_design("few", resaved.getvalue()).name
    eventually(lambda: found(client.search("few", original))[0] == copy)
    [group] = json.loads(
        stack.cli("duplicates", "--catalog", "few", "--json", "-o", tmp_path / "d.png", key=client.api_key).stdout
    )
    assert {design["name"] for design in group["designs"]} == {original, copy}
    client.delete_design(copy)
    assert copy not in found(client.search("few", original))
    assert list(client.near_duplicates("few")) == []


def test_the_command_searches_with_filters_and_writes_a_sheet(stack, designer, tmp_path):
    arguments = "--like", "bottle-0001", "--by", "shape=2,color", "--where", "height_mm=..120", "-n", 5
    run = stack.cli("search", "--catalog", "bottles", *arguments, "-o", tmp_path / "s.png", key=designer.api_key)
    example = designer.find_design("bottles", "bottle-0001").name
    same = designer.search("bottles", example, by={"shape": 2, "color": 1}, where={"height_mm": (None, 120)}, count=5)
    assert [line.split()[1] for line in run.stdout.splitlines()] == found(same)
    assert Image.open(tmp_path / "s.png").width > 5 * 192


def test_words_rank_a_catalog_that_has_text(laptop_stack, text_model, photos):
    with laptop_stack.new_tenant() as client:
        client.ingest(photos(range(10)), "few", text=True)
        flask, jar = (client.search("few", words=words) for words in ("a leather flask", "a stone jar"))
        assert len(flask) == 10 and flask[0].distance == 0 and found(flask) != found(jar)
        assert len(client.search("few", flask[0].design.name, by="text")) == 9
        assert found(client.search("few", words="no leather flask"))[-1] == flask[0].design.name
        tall, squat = (found(client.search("few", words=f"{build} flask")) for build in ("tall", "squat"))
        assert client.describe(tall[0]).aspect_ratio <= client.describe(squat[0]).aspect_ratio and tall != squat
