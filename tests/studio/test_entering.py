import time

import pytest
from playwright.sync_api import expect


def test_a_link_opens_on_a_round_and_leaves_no_token_in_the_address(stack, studio):
    expect(studio.tiles).to_have_count(18)
    studio.says("Like a few")
    assert studio.page.url == f"{stack.web}/"


@pytest.mark.parametrize("fragment", ["", "#token=wrong", "#token=cut…short"])
def test_a_missing_or_bad_token_says_how_to_get_a_link(stack, designer, visit, link, fragment):
    studio = visit(f"{stack.web}/{fragment}")
    studio.says("moodloop studio")
    studio.page.goto(link(designer))
    studio.round(1)
    assert studio.page.url == f"{stack.web}/"


def test_the_session_goes_on_after_its_token_expires(studio, designer, visit, link):
    liked = studio.round(1)[2]
    studio.tiles.nth(2).click()
    brief = link(designer, seconds=1)
    time.sleep(2)
    studio.page.goto(brief)
    studio.says("This link no longer works")
    fresh = visit(link(designer))
    for tab in (fresh, studio):
        tab.round(1)
        assert tab.pressed() == [liked]


def test_a_server_that_is_down_is_waited_for(studio):
    studio.page.route("**/moodloop.v1.*/*", lambda route: route.abort())
    studio.page.reload()
    studio.says("moodloop is not answering")
    studio.page.unroute_all()
    studio.round(1)


def test_a_visitor_plays_but_is_not_offered_a_folder(designer, visit, link):
    studio = visit(link(designer, "visitor"))
    studio.round(1)
    expect(studio.button("Add a folder")).to_have_count(0)


def test_a_read_only_link_pages_through_the_catalog(designer, visit, link):
    studio = visit(link(designer, "read-only"))
    studio.button("Next").click()
    expect(studio.page.get_by_role("list", name="Page 2")).to_be_visible()
    expect(studio.page.locator("[aria-pressed]").or_(studio.button("Sessions"))).to_have_count(0)
    assert studio.errors == []
