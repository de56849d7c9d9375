from urllib.parse import urlencode

from playwright.sync_api import expect

SETTLED = "canvas[aria-busy=false]"


def map_link(link, **params):
    address, _, token = link.partition("#")
    return f"{address}?{urlencode({'tool': 'map', **params})}#{token}"


def uid(design):
    return design.rpartition("/")[2]


def pointed(studio):
    return studio.page.locator(".map-caption")


def test_a_kiosk_zooms_from_a_few_thumbnails_to_a_single_design(visit, link, designer):
    studio = visit("about:blank")
    page = studio.page
    page.set_viewport_size({"width": 600, "height": 480})
    page.goto(map_link(link(designer, "read-only"), catalog="catalogs/bottles"))
    page.wait_for_selector(SETTLED)
    expect(pointed(studio)).to_have_text("240 designs")
    assert 20 < sum("/images/" in url for url in studio.requests) < 120

    page.mouse.move(300, 280)
    expect(pointed(studio)).to_contain_text("more")
    leader = pointed(studio).get_attribute("data-design")
    page.mouse.click(300, 280)
    page.keyboard.press("+")
    expect(pointed(studio)).not_to_contain_text("more")
    page.wait_for_selector(SETTLED)
    page.keyboard.press("Enter")
    studio.button("See it large").click()
    expect(page.get_by_role("dialog", name=designer.get_design(leader).title)).to_contain_text("Height mm")
    assert not studio.errors


def test_a_design_is_found_and_liked_on_the_map_and_the_taste_shows(studio, link, designer, sessions):
    in_round = studio.round(1)
    design = next(place.design.name for place in designer.map_places("bottles") if place.design.name not in in_round)
    studio.page.goto(map_link(link(designer), catalog="catalogs/bottles", at=uid(design)))
    studio.button("Your taste").click()
    studio.says("Like a few designs")
    canvas = studio.page.locator(SETTLED)
    canvas.hover()
    expect(pointed(studio)).to_have_attribute("data-design", design)
    canvas.click()
    studio.button("Like").click()
    studio.says("Chance of a like")
    assert sessions()[0].liked() == [design]
    assert not studio.errors


def test_a_path_is_drawn_with_all_its_designs(visit, link, designer):
    places = designer.map_places("bottles")
    path = designer.path(places[0].design.name, places[-1].design.name, length=5)
    studio = visit(map_link(link(designer, "read-only"), catalog="catalogs/bottles", path=".".join(map(uid, path))))
    studio.says("A path of 5 designs")
    studio.page.wait_for_selector(SETTLED)
    for name in path:
        assert any(designer.get_design(name).image.sha256 in url for url in studio.requests)
    studio.button("Hide the path").click()
    expect(studio.page.get_by_text("A path of")).to_have_count(0)


def test_an_open_map_takes_in_new_designs_and_can_be_laid_out_again(visit, link, laptop_stack, photos):
    with laptop_stack.new_tenant() as client:
        client.create_catalog("spring")
        studio = visit(map_link(link(client), catalog="catalogs/spring"))
        studio.says("Nothing to map yet")
        client.ingest(photos([0]), "spring")
        expect(pointed(studio)).to_have_text("1 design")
        client.ingest(photos(range(4)), "spring")
        studio.says("3 designs came after this layout")
        studio.button("Lay out again").click()
        expect(studio.page.locator(".map-corner.bottom")).to_have_text("4 designs")
        assert client.get_map("spring").added_count == 0
