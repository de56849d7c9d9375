from playwright.sync_api import expect


def test_every_kind_of_mark_is_sent_with_the_round_and_comes_back_with_undo(studio, sessions):
    first, keyboard = studio.round(1), studio.page.keyboard
    studio.tiles.nth(0).click()
    for key in ("ArrowRight", "d", "ArrowRight", "s", "ArrowRight", "m", *["ArrowDown"] * 3, "Enter"):
        keyboard.press(key)
    studio.act(4, "This rather than…")
    studio.tiles.nth(5).click()
    keyboard.press("n")
    studio.round(2)
    [session] = sessions()
    sent = session.branch().undo()
    assert [*sent.liked, *sent.disliked, *sent.shape_only, *sent.color_only] == first[:4]
    assert [(pair.better, pair.worse) for pair in sent.rather] == [(first[4], first[5])]

    keyboard.press("u")
    assert studio.round(1) == first
    tags = ["", "Disliked", "Shape only", "Color only", "Preferred", "Liked less"]
    expect(studio.page.locator(".tile-tags")).to_have_text(tags + [""] * 12)
    assert studio.pressed() == [first[0], first[2], first[3]]
    assert studio.errors == []


def test_a_like_explains_the_next_round_and_can_be_taken_back(studio, sessions):
    first = studio.round(1)
    for place in (0, 1):
        studio.tiles.nth(place).click()
    studio.button("Next round").click()
    studio.round(2)
    expect(studio.page.locator(".tile-caption:has(img)").first).to_contain_text("% chance")
    learned = studio.panel("Learned")
    expect(learned.get_by_role("term").filter(has_text="Color")).to_be_visible()
    expect(learned.get_by_role("region", name="Your palette")).to_be_visible()

    studio.likes.last.click()
    studio.button("Like").click()
    expect(studio.likes).to_have_count(1)
    studio.button("Close").click()
    assert sessions()[0].liked() == [first[1]]

    learned.get_by_role("region", name="Typical of your taste").get_by_role("button").first.click()
    studio.button("More like this").click()
    studio.steered("More like this", number=2)
    assert studio.errors == []


def test_a_design_from_another_catalog_can_be_liked(client, photos, visit, link):
    client.ingest(photos(range(3)), "autumn")
    client.ingest(photos(range(4)), "spring")
    studio = visit(link(client))
    first = studio.round(1)
    studio.tool("Browse")
    studio.page.get_by_label("Catalog", exact=True).select_option("catalogs/spring")
    expect(studio.tiles).to_have_count(4)
    studio.tiles.first.click()
    expect(studio.likes).to_have_count(1)
    [liked] = studio.pressed()
    studio.tool("Explore")
    assert studio.round(1) == first
    assert next(client.list_sessions("autumn")).liked() == [liked]
    assert liked.startswith("catalogs/spring/") and studio.errors == []


def test_a_finger_reaches_a_designs_menu(browser, designer, link):
    with browser.new_context(viewport={"width": 820, "height": 1180}, has_touch=True, is_mobile=True) as tablet:
        page = tablet.new_page()
        page.goto(link(designer))
        more = page.locator(".tile-more").last
        expect(more).to_have_css("opacity", "1")
        more.tap()
        expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)
        page.get_by_role("button", name="Dislike", exact=True).tap()
        expect(page.locator(".tile").last).to_contain_text("Disliked")
        more.tap()
        page.touchscreen.tap(100, 200)
        expect(page.locator("dialog, [data-mark=liked]")).to_have_count(0)
