from playwright.sync_api import expect

from tests.studio.pages import on_one_stack

pytestmark = on_one_stack


def test_unsent_marks_outlast_a_search_and_back_and_reload_find_their_way(studio):
    first = studio.round(1)
    studio.tiles.nth(1).click()
    studio.act(0, "Find similar")
    similar = studio.grid("Matches, page 1")
    assert len(similar) == 18 and first[0] not in similar
    studio.button("Color").click()
    by_color = studio.grid("Matches, page 1", other_than=similar)
    studio.page.reload()
    assert studio.grid("Matches, page 1") == by_color
    studio.page.go_back()
    assert studio.grid("Matches, page 1", other_than=by_color) == similar
    studio.page.keyboard.press("1")
    assert studio.round(1) == first and studio.pressed() == [first[1]]
    assert studio.errors == []


def test_a_search_by_color_or_image_keeps_to_its_filters(studio, designer, bottle_folder):
    studio.tool("Browse")
    studio.enter("Search", "deep blue")
    unfiltered = studio.grid("Matches, page 1")
    studio.panel("Refine")
    studio.unfold("Material").get_by_role("button", name="glass", exact=True).click()
    found = studio.grid("Matches, page 1", other_than=unfiltered)
    assert [designer.get_design(name).attributes["material"] for name in found] == ["glass"] * 18
    studio.button("Close the panel").click()

    studio.enter("Search", "<img src=x onerror=alert(1)>")
    expect(studio.button("Switch words on")).to_be_visible()
    expect(studio.page.locator(".chip").first).to_have_text("“<img src=x onerror=alert(1)>”")

    studio.enter("Search", "a jolly blue flask")
    expect(studio.page.locator(".search-note")).to_contain_text("jolly, flask")
    studio.page.locator(".chip").first.get_by_role("button").last.click()
    expect(studio.page.locator(".search-note")).to_have_count(0)
    expect(studio.tiles).to_have_count(18)

    studio.page.goto(f"{studio.page.url.split('?')[0]}?tool=browse")
    studio.choose(bottle_folder / "bottle-0007.jpg", "Search by an image")
    assert designer.get_design(studio.grid("Matches, page 1")[0]).source == "bottle-0007.jpg"


def test_words_are_switched_on_with_no_search_and_a_withheld_design_is_tagged(client, text_model, photos, visit, link):
    client.withhold(client.ingest(photos([1]), "spring").files[0].design)
    studio = visit(link(client).replace("#", "?tool=browse#"))
    expect(studio.tiles).to_contain_text(["Withheld"])
    studio.tiles.first.press("v")
    expect(studio.page.get_by_role("dialog").locator("nav button")).to_have_count(1)
    studio.page.keyboard.press("Escape")
    refine = studio.panel("Refine")
    studio.button("Switch words on").click()
    expect(refine).to_contain_text("Getting ready for words: 0 of 1 design.")
    client.wait_for_words("spring")
    expect(refine).to_contain_text("Any words work")
    assert not [url for url in studio.requests if url.endswith(("/SearchDesigns", "/ListWithheld"))]
