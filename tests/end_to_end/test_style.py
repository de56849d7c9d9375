"""Style transfer through the client and the CLI, on small pictures."""

import json

import numpy as np
import pytest
from google.longrunning.operations_proto_pb2 import ListOperationsRequest
from PIL import Image

from moodloop.imaging import decode
from moodloop.v1 import style_pb2 as pb
from tests.stacks.base import one_line, refusal
from tests.style.drawings import band, pixels, png, stripes

BLUES = stripes((10, 30, 120), (90, 190, 240))


@pytest.fixture(scope="module")
def content(bottle_folder):
    return png(decode((bottle_folder / "bottle-0003.jpg").read_bytes(), 64).rgb)


def test_a_draft_changes_only_the_object_and_its_recipe_gives_the_same_pixels(client, content):
    made = client.style(content, [(stripes(), 3), BLUES], protect=band(0, 0.4), scale=0.5, seed=2)
    before, after = pixels(content), pixels(client.download(made))
    assert after.shape == before.shape
    assert (after[:25] == before[:25]).all() and (after[:, :3] == before[:, :3]).all()
    assert np.abs(after.astype(int) - before).max() > 50
    assert made.recipe.model and made.recipe.device and made.recipe.release
    assert [style.weight for style in made.recipe.styling.look.styles] == [3, 1]
    assert client.remake(made).image.sha256 == made.image.sha256


def test_fine_streams_previews(client, content):
    updates = []
    made = client.style(content, stripes(), quality="fine", watch=updates.append)
    assert decode(next(update.preview for update in updates if update.preview)).rgb.shape == pixels(content).shape
    progress = [update.progress for update in updates]
    assert progress == sorted(progress) and progress[-1] == 1
    assert made.recipe.styling.quality == made.recipe.styling.QUALITY_FINE


def test_a_canceled_operation_frees_its_worker_and_stores_nothing(client, content):
    def give_up(update):
        if update.preview:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        client.style(content, stripes(), quality="gatys", watch=give_up)
    [operation] = client.call(client.operations.ListOperations, ListOperationsRequest()).operations
    watching = client.stream(client.styles.WatchStyle, pb.WatchStyleRequest(operation=operation.name))
    assert refusal(list, watching) == "CANCELED"
    following = client.flankers(content, stripes(), 1, strength=0)
    assert [design.name for design in client.made_designs()] == [following[0].name]


def test_a_family_has_different_editions_each_with_a_recipe_of_its_own(client, content):
    family = client.flankers(content, [stripes(), BLUES], 3)
    assert len({design.image.sha256 for design in family}) == 3
    request = pb.DraftStyleRequest(styling=family[2].recipe.styling)
    assert client.call(client.styles.DraftStyle, request).image.sha256 == family[2].image.sha256


def test_a_retry_gets_the_same_operation(client, content):
    request = pb.StartFamilyRequest(styling=client.recolor(content, "red").recipe.styling, count=1, request_id="once")
    assert len({client.call(client.styles.StartFamily, request).name for _ in range(2)}) == 1


def test_transparency_survives_and_a_larger_picture_is_made_at_4096(client):
    cutout = np.zeros((60, 80, 4), np.uint8)
    cutout[10:50, 20:60] = (90, 120, 90, 255)
    cutout[10:50, 19] = (90, 120, 90, 128)
    made = pixels(client.download(client.recolor(png(cutout), "red")))
    assert (made[..., 3] == cutout[..., 3]).all() and made[30, 40, 0] > 2 * int(made[30, 40, 1])
    long = np.full((50, 5000, 3), 255, np.uint8)
    long[10:40, 2400:2600] = 90
    image = client.recolor(png(long), "red").image
    assert (image.width, image.height) == (4096, 41)


def test_a_brief_gives_its_colors(client, content):
    made = client.recolor(content, brief=client.create_brief(colors=["#102030"], text="gold, no pink").name)
    assert [swatch.color for swatch in made.recipe.styling.look.palette] == ["#102030", "#cfa446"]
    assert refusal(client.recolor, content, brief=client.create_brief(title="Empty").name) == "BRIEF_HAS_NO_COLORS"
    inspired = client.create_brief(inspirations=[made.name])
    assert client.recolor(content, brief=inspired.name).recipe.styling.look.palette


def test_bad_requests_are_refused_by_name(client, content):
    for options, reason in [
        ({"strength": 1.5}, "OUT_OF_RANGE"),
        ({"scale": float("nan")}, "OUT_OF_RANGE"),
        ({"palette": "#12"}, "BAD_COLOR"),
        ({"style": None}, "NO_STYLE"),
        ({"style": [(stripes(), 0)]}, "OUT_OF_RANGE"),
        ({"style": [stripes()] * 9}, "OUT_OF_RANGE"),
        ({"style": b"text", "quality": "fine"}, "NOT_AN_IMAGE"),
        ({"parts": {"cap": {"palette": "red"}}}, "UNKNOWN_PART"),
        ({"quality": "best"}, "BAD_QUALITY"),
    ]:
        assert refusal(client.style, content, **{"style": stripes()} | options) == reason
    assert refusal(client.flankers, content, stripes(), 49) == "OUT_OF_RANGE"


def test_drafts_count_against_the_compute_quota(stack, client, content):
    client.recolor(content, "red")
    with stack.client() as operator:
        operator.set_quota(client.whoami().tenant, "compute_minutes", 0)
    assert refusal(client.recolor, content, "blue") == "QUOTA_EXCEEDED"


def test_the_command_writes_a_picture_or_a_sheet(stack, client, content, tmp_path):
    def run(*arguments):
        return stack.cli(*arguments, key=client.api_key)

    bottle, art, out = tmp_path / "bottle.png", tmp_path / "art.png", tmp_path / "out.png"
    bottle.write_bytes(content), art.write_bytes(stripes())
    saved = json.loads(run("style", bottle, art, "-o", out, "--save", "kept", "--json").stdout)
    assert saved["name"].startswith("catalogs/kept/") and out.read_bytes() == client.download(saved["name"])
    assert run("recolor", saved["name"], "--palette", art, "--family", 2, "-o", out).returncode == 0
    assert Image.open(out).width > 600
    art.write_bytes(stripes()[:60])
    assert one_line(run("style", bottle, art, "-o", out)).startswith(f"{art}: the file ends")
    assert "nothing.png" in one_line(run("style", tmp_path / "nothing.png", art, "-o", out))
