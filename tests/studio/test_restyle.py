import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.studio.pages import on_one_stack

pytestmark = on_one_stack


@pytest.fixture
def bench(client, photos, visit, link):
    """A tenant's only design, open in Restyle."""
    client.ingest(photos([1]), "spring")
    studio = visit(link(client))
    studio.round(1)
    studio.act(0, "Restyle")
    return studio


def settles(studio, text):
    expect(studio.page.locator(".status")).to_have_text(text)


def downloaded(studio):
    with studio.page.expect_download() as download:
        studio.button("Download").click()
    assert re.search(r", restyled [0-9a-f]{6}\.png$", download.value.suggested_filename), "editions share a title"
    return pixels(download.value.path().read_bytes())


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), int)


def test_only_the_last_setting_is_drafted_and_the_fine_picture_is_kept(bench, client, bottle_folder):
    bench.choose(bottle_folder / "bottle-0002.jpg", "Add images")
    settles(bench, "Draft")
    held = []
    bench.page.route("**/DraftStyle", lambda route: held.append(route), times=1)
    before = sum(url.endswith("/DraftStyle") for url in bench.requests)
    for _ in range(4):
        bench.page.get_by_label("Strength").press("ArrowLeft")
        bench.page.wait_for_timeout(50)
    while not held:
        bench.page.wait_for_timeout(50)
    held[0].continue_()
    settles(bench, "Draft")
    assert sum(url.endswith("/DraftStyle") for url in bench.requests) - before <= 2

    bench.button("Make it fine").click()
    expect(bench.page.get_by_role("progressbar")).to_be_visible()
    bench.page.reload()
    settles(bench, "Fine")
    bench.button("Like").click()
    expect(bench.button("Like")).to_have_attribute("aria-pressed", "true")
    bench.button("Save to a catalog").click()
    bench.enter("Catalog name", "flankers")
    bench.says("is saved in flankers")
    [saved] = client.list_designs("flankers")
    styling = saved.recipe.styling
    assert styling.quality == styling.QUALITY_FINE and styling.look.strength == pytest.approx(0.8)
    assert client.get_design(*next(client.list_sessions("spring")).liked()).image.sha256 == saved.image.sha256


def test_a_painted_part_takes_its_own_color_and_an_undone_stroke_does_not(bench, client):
    bench.button("Brush").click()
    bench.enter("A new part", "cap")
    box, mouse = bench.page.locator(".surface canvas").bounding_box(), bench.page.mouse
    for height in (0.2, 0.8):
        mouse.move(box["x"] + 0.2 * box["width"], box["y"] + height * box["height"])
        mouse.down()
        mouse.move(box["x"] + 0.8 * box["width"], box["y"] + height * box["height"])
        mouse.up()
    bench.page.keyboard.press("z")
    bench.button("Save with the design").click()
    bench.page.get_by_role("complementary").get_by_role("button", name="cap", exact=True).click()
    bench.enter("Add a color", "#ff00aa")
    settles(bench, "Recolored")

    [design] = client.list_designs("spring")
    assert [part.name for part in design.regions.parts] == ["cap"] and not design.regions.object_mask
    changed = np.abs(downloaded(bench) - pixels(client.download(design))).max(axis=(1, 2)) > 12
    assert np.flatnonzero(changed).mean() / len(changed) == pytest.approx(0.2, abs=0.03)
    assert bench.errors == []
