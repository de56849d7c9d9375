import httpx
import pytest
from PIL import Image, ImageDraw

from moodloop import MoodloopError
from moodloop.v1 import catalog_pb2 as pb
from tests.stacks.base import eventually, refusal


@pytest.mark.parametrize("name", ["spring", "Spring 2027: été*", "..", "{a}:catalogs"])
def test_a_catalog_is_created_changed_and_deleted(client, photos, name):
    assert client.create_catalog(name, title="First").name == f"catalogs/{name}"
    assert refusal(client.create_catalog, name) == "CATALOG_EXISTS"
    assert client.update_catalog(name, description="Notes").title == "First"
    design = client.ingest(photos([0]), name).files[0].design
    url = client.get_design(design).image.small_url
    session = client.start_session(name)
    assert [(c.title, c.description, c.design_count) for c in client.list_catalogs()] == [("First", "Notes", 1)]

    client.delete_catalog(name)

    assert refusal(client.get_catalog, name) == "CATALOG_NOT_FOUND"
    assert client.create_catalog(name).design_count == 0
    assert refusal(session.propose) == "SESSION_NOT_FOUND"
    eventually(lambda: httpx.get(url).status_code == 404)


@pytest.mark.parametrize("name", ["", "a/b", "x" * 64, "line\nbreak", " padded"])
def test_a_name_that_cannot_be_used_is_refused(client, name):
    assert refusal(client.create_catalog, name) == "BAD_NAME"


def test_a_retried_create_returns_the_same_catalog(client):
    request = pb.CreateCatalogRequest(catalog_id="spring", request_id="once")
    assert client.call(client.catalogs.CreateCatalog, request) == client.call(client.catalogs.CreateCatalog, request)


def test_a_design_is_created_changed_and_deleted(client, photos):
    folder = photos([0, 1])
    client.create_catalog("spring")
    made = client.create_design("spring", folder / "0.jpg", id="A", attributes={"price": 3, "new": True})
    other = client.create_design("spring", folder / "1.jpg")
    assert client.create_design("spring", folder / "0.jpg").name == made.name
    assert refusal(client.create_design, "spring", folder / "1.jpg", id="A") == "ID_TAKEN"
    assert refusal(client.create_design, "spring", folder / "1.jpg", id="new") == "DESIGN_EXISTS"
    assert refusal(client.create_design, "spring", b"<html>") == "NOT_AN_IMAGE"
    eventually(lambda: client.get_design(made.name).ready)

    changed = client.update_design(made.name, id="B", title="=1+1")
    assert (changed.id, changed.title, dict(changed.attributes)) == ("B", "=1+1", {"price": 3, "new": True})
    assert client.find_design("spring", "=1+1").name == made.name
    assert refusal(client.find_design, "spring", "A") == "DESIGN_NOT_FOUND"
    assert refusal(client.update_design, other.name, id="B") == "ID_TAKEN"
    assert refusal(client.update_design, other.name, attributes={"nested": {"a": 1}}) == "BAD_ATTRIBUTE"
    assert refusal(client.update_design, other.name, title="x" * 501) == "TOO_LONG"

    client.delete_design(made.name)
    assert refusal(client.get_design, made.name) == "DESIGN_NOT_FOUND"
    assert httpx.get(made.image.small_url).status_code == 404
    assert [design.name for design in client.list_designs("spring")] == [other.name]
    assert client.create_design("spring", folder / "1.jpg", id="").name == other.name
    assert client.create_design("spring", photos([2]) / "2.jpg", id="A").name != made.name


def test_an_image_that_two_catalogs_share_outlives_one_of_them(client, photos):
    first, second = (client.ingest(photos([0]), name).files[0].design for name in ("a", "b"))
    client.delete_design(first)
    assert httpx.get(client.get_design(second).image.small_url).status_code == 200


def test_pages_give_every_design_once_in_order(designer):
    request, sources = pb.ListDesignsRequest(parent="catalogs/bottles", page_size=70), []
    while not sources or request.page_token:
        page = designer.call(designer.catalogs.ListDesigns, request)
        sources += [design.source for design in page.designs]
        request.page_token = page.next_page_token
    assert sources == [f"bottle-{n:04d}.jpg" for n in range(240)]
    request.page_token = "not a token"
    assert refusal(designer.call, designer.catalogs.ListDesigns, request) == "BAD_PAGE_TOKEN"


def test_a_page_of_large_designs_still_fits_in_a_message(client, photos):
    folder = photos(range(140))
    (folder / "metadata.csv").write_text("file,notes\n" + "".join(f"{n}.jpg,{'x' * 31_000}\n" for n in range(140)))
    client.ingest(folder, "spring")
    assert len({design.name for design in client.list_designs("spring") if design.attributes["notes"]}) == 140


def test_describe_measures_the_object_in_a_file_and_in_its_design(client, tmp_path):
    picture = Image.new("RGB", (600, 600), "#d8d8d8")
    ImageDraw.Draw(picture).rectangle((200, 100, 399, 499), "#b5473a")
    ImageDraw.Draw(picture).rectangle((200, 100, 399, 199), "#27406b")
    picture.save(tmp_path / "flask.png")

    found = client.describe(tmp_path / "flask.png", aspects=True)

    assert found.aspect_ratio == pytest.approx(0.5, abs=0.02)
    assert [list(bytes.fromhex(swatch.color[1:])) for swatch in found.palette] == [
        pytest.approx([0xB5, 0x47, 0x3A], abs=3),
        pytest.approx([0x27, 0x40, 0x6B], abs=3),
    ]
    assert [swatch.share for swatch in found.palette] == pytest.approx([0.75, 0.25], abs=0.03)
    assert {"look", "color", "shape", "texture", "hsv"} <= set(found.aspects)
    assert (len(found.aspects["look"].values), len(found.aspects["hsv"].values)) == (384, 4)
    assert client.describe(client.ingest(tmp_path, "spring").files[0].design, aspects=True) == found
    assert len(client.describe(tmp_path / "flask.png", colors=1).palette) == 1
    with pytest.raises(MoodloopError, match="empty"):
        client.describe(b"")
