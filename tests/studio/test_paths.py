from playwright.sync_api import expect

from tests.studio.pages import on_one_stack

pytestmark = on_one_stack

# Lets a test break a stream in the middle, which routing cannot.
CUTTABLE = """
const reach = fetch;
window.fetch = async (url, init) => {
    const response = await reach(url, init);
    if (!String(url).endsWith("/Wander")) return response;
    const start = (stream) => { window.cut = () => stream.error(new TypeError("network error")); };
    return new Response(response.body.pipeThrough(new TransformStream({ start })), response);
};
"""


def test_two_designs_make_a_path_that_a_curator_shapes(client, photos, visit, link, tmp_path):
    client.ingest(photos(range(24)), "spring")
    studio = visit(link(client))
    designs = studio.round(1)
    studio.act(0, "Path from here")
    studio.grid("Path")
    studio.tool("Explore")
    studio.act(1, "Path to here")
    studio.enter("Length", "5")
    expect(studio.tiles).to_have_count(5)
    path = studio.grid("Path")
    assert [path[0], path[-1]] == designs[:2]

    studio.page.locator("button.hop").first.click()
    expect(studio.button("Pin")).to_be_enabled()
    studio.enter("What connects them", "<b>Same</b> workshop")
    expect(studio.page.locator(".hop.curated")).to_have_text("Curated <b>Same</b> workshop")
    studio.button("Undo").click()
    expect(studio.page.locator(".hop.curated")).to_have_count(0)

    assert studio.grid("Path") == path
    studio.act(2, "Withhold")
    detour = studio.grid("Path", other_than=path)
    assert path[2] not in detour
    studio.button("Extend").click()
    expect(studio.tiles).to_have_count(9)
    assert studio.grid("Path")[:5] == detour

    curate = studio.panel("Curate")
    expect(curate.get_by_role("region", name="Withheld").get_by_role("listitem")).to_have_count(1)
    (tmp_path / "hops.csv").write_text("from,to,caption\n0.jpg,1.jpg,=1+1\n0.jpg,nobody.jpg,\n")
    studio.choose(tmp_path / "hops.csv", "Import a CSV")
    for text in ("1 pin and 0 bans, with 1 note", "nobody.jpg", "=1+1"):
        expect(curate).to_contain_text(text)
    assert studio.errors == []


def test_a_read_only_kiosk_walks_with_no_deadline_and_goes_on_after_a_cut(designer, visit, link):
    studio = visit(link(designer, "read-only").replace("#", "?tool=paths&seconds=0.2#"), CUTTABLE)
    with studio.page.expect_request("**/Wander") as first:
        studio.button("Kiosk").click()
    assert "connect-timeout-ms" not in first.value.headers
    expect(studio.page.locator(".kiosk-trail li").nth(1)).to_be_visible()
    with studio.page.expect_request("**/Wander") as second:
        studio.page.evaluate("cut()")
    assert len(second.value.post_data_buffer) > len(first.value.post_data_buffer), "it sends a resume token"
    title = studio.page.get_by_role("heading")
    expect(title).not_to_have_text(title.inner_text())
    expect(studio.page.get_by_role("status")).to_have_text("")

    studio.page.keyboard.press("Escape")
    studio.button("Surprise me").click()
    studio.grid("Path")
    studio.tiles.first.click(button="right")
    expect(studio.button("Find similar")).to_be_visible()
    expect(studio.page.locator("button", has_text="Withhold").or_(studio.button("Restyle"))).to_have_count(0)
    assert studio.errors == []
