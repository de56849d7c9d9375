from playwright.sync_api import expect


def test_a_branch_goes_its_own_way_and_the_first_can_be_resumed_and_deleted(studio, sessions):
    studio.tiles.first.click()
    cards = studio.panel("Sessions").get_by_role("listitem")
    studio.button("Branch").click()
    studio.says("This is a branch")
    studio.tiles.nth(1).click()
    studio.button("Next round").click()
    studio.round(2)
    expect(cards).to_contain_text(["Round 2 · 2 likes", "Round 1 · 1 like"])
    expect(cards.locator("img")).to_have_count(3)

    studio.button("Resume").click()
    studio.round(1)
    expect(studio.likes).to_have_count(1)
    cards.last.get_by_role("button", name="Delete this session").click()
    studio.button("Delete for good").click()
    studio.round(2)
    expect(cards).to_have_count(1)
    assert len(sessions()) == 1
    assert studio.errors == []
