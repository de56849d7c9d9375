import pytest
from playwright.sync_api import expect

PLAIN_HTTP = "delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"


@pytest.mark.parametrize(("way", "before"), [("drop", ""), ("choose", ""), ("drop", PLAIN_HTTP)])
def test_a_folder_goes_in_and_its_bad_files_are_named(client, photos, visit, link, way, before):
    folder = photos({"a.jpg": 1, "spring/b.jpg": 2, "spring/c.jpg": 3, ".cache/d.jpg": 4})
    (folder / "spring/cut-short.jpg").write_bytes((folder / "a.jpg").read_bytes()[:1500])
    (folder / "metadata.csv").write_text("file,title\na.jpg,First\ngone.jpg,Second\n")
    with (folder / "huge.tif").open("wb") as file:
        file.truncate(200_000_001)
    studio = visit(link(client), before)
    studio.says("Start with a folder")
    getattr(studio, way)(folder)
    expect(studio.page.get_by_label("Catalog name")).to_have_value("photos")
    studio.button("Add images").click()

    studio.says("Added 3 designs")
    refused = studio.page.get_by_role("region", name="2 files could not be used").get_by_role("listitem")
    expect(refused).to_contain_text(["huge.tif The file is larger than 200 MB", "spring/cut-short.jpg The file"])
    expect(studio.page.get_by_role("region", name="Metadata")).to_contain_text("gone.jpg")
    studio.button("Start exploring").click()
    assert len(studio.round(1)) == 3
    titles = {design.source: design.title for design in client.list_designs("photos")}
    assert titles == {"a.jpg": "First", "spring/b.jpg": "b", "spring/c.jpg": "c"}
    assert studio.errors == []


def test_only_new_files_are_uploaded_to_an_existing_catalog(client, photos, visit, link):
    client.ingest(photos(range(3)), "spring")
    studio = visit(link(client))
    studio.round(1)
    studio.drop(photos([3]))
    studio.button("spring").click()
    studio.button("Add images").click()
    studio.button("Start exploring").click()
    expect(studio.tiles).to_have_count(4)
    assert sum(url.endswith("/uploads") for url in studio.requests) == 1


def test_a_stopped_ingest_is_canceled_and_can_be_resumed(client, photos, visit, link):
    studio = visit(link(client))
    studio.page.route("**/WaitOperation", lambda route: None)
    studio.drop(photos(range(3)))
    with studio.page.expect_request("**/WaitOperation"):
        studio.button("Add images").click()
    with studio.page.expect_response("**/CancelOperation") as canceled:
        studio.button("Stop").click()
    assert canceled.value.ok
    studio.says("Stopped.")
    studio.page.unroute_all()
    studio.button("Add images").click()
    studio.button("Start exploring").click()
    expect(studio.tiles).to_have_count(3)


def test_a_folder_with_nothing_usable_leaves_no_new_catalog_behind(client, visit, link, tmp_path):
    client.create_catalog("kept")
    (tmp_path / "broken.jpg").write_bytes(b"not an image")
    studio = visit(link(client))
    for name in ("new", "kept"):
        studio.drop(tmp_path)
        studio.enter("Catalog name", name)
        studio.says("No image could be added")
        studio.button("Close").click()
    assert [catalog.name for catalog in client.list_catalogs()] == ["catalogs/kept"]
