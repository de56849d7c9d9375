from PIL import Image
from playwright.sync_api import expect

from tests.preference.briefs.test_swatch_files import swatch_file

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_visitor_starts_from_a_brief_then_edits_and_deletes_it(designer, visit, link, sessions):
    colors = {design.name: design.attributes["color"] for design in designer.list_designs("bottles")}
    studio = visit(link(designer, "visitor"))
    studio.panel("Briefs")
    studio.button("New brief").click()
    expect(studio.button("Add images")).to_have_count(0)
    studio.page.get_by_label("Title").fill(MARKUP)
    studio.page.get_by_label("Description").fill("A deep blue men's cologne, tall and slim. No pink.")
    words = studio.page.get_by_role("list", name="Understood words").get_by_role("listitem")
    expect(words).to_have_text(["deep blue", "tall", "slim", "avoid pink"])
    studio.button("Start from this brief").click()
    assert [colors[name] for name in studio.steered(f"Brief: {MARKUP}")].count("blue") >= 6
    assert len(sessions()) == 2

    studio.tiles.first.click()
    expect(studio.panel("Briefs")).to_contain_text(MARKUP)
    expect(studio.page.locator("img[src=x]")).to_have_count(0)
    studio.button("Edit").click()
    studio.unfold("Color").get_by_role("button", name="green").click()
    studio.page.get_by_label("Title").fill("Forest")
    studio.page.keyboard.press("Escape")
    assert {colors[name] for name in studio.steered("Brief: Forest")} == {"green"}
    assert len(sessions()[0].liked()) == 1

    studio.button("Remove Brief: Forest").click()
    studio.button("Use here").click()
    studio.steered("Brief: Forest")
    studio.button("Delete this brief").click()
    studio.button("Delete for good").click()
    studio.says("Know what you are after?")
    studio.steered()
    assert studio.errors == []


def test_a_brief_takes_colors_swatches_examples_and_inspirations(client, photos, visit, link, tmp_path):
    client.ingest(photos(range(3)), "spring")
    (tmp_path / "brand.ase").write_bytes(swatch_file((b"RGB ", 1, 0, 0)))
    Image.radial_gradient("L").save(tmp_path / "moon.png")
    studio = visit(link(client))
    example = studio.round(1)[0]
    studio.panel("Briefs")
    studio.button("New brief").click()
    studio.enter("Add a color", "navy, #0f0")
    studio.page.get_by_label("Pick a color").fill("#123456")
    studio.choose(tmp_path / "brand.ase", "Import an .ase swatch file")
    studio.button("Remove #0f0").click()
    studio.button("Add examples").click()
    studio.page.locator(".offered button").first.click()
    studio.choose(tmp_path / "moon.png", "Add images")
    studio.button("Done").click()
    studio.says("Untitled brief")

    [brief] = client.list_briefs()
    [moon] = client.list_designs("inspirations")
    assert brief.colors == ["navy", "#123456", "#ff0000"] and brief.examples == [example]
    assert brief.inspirations == [moon.name] and moon.ready
    assert studio.errors == []


def test_a_newcomer_does_not_land_among_the_inspirations(client, photos, visit, link):
    for name in ("inspirations", "spring"):
        client.ingest(photos(range(2)), name)
    assert visit(link(client)).round(1)[0].startswith("catalogs/spring/")
