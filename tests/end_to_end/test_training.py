import io
import json
import re

import httpx
import numpy as np
import pytest
from google.longrunning.operations_proto_pb2 import CancelOperationRequest
from PIL import Image

from moodloop import MoodloopError
from moodloop.v1.models_pb2 import Model
from tests.stacks.base import eventually, one_line, refusal
from tests.stacks.split import TRITONS, SplitStack


def stripes(first, second):
    file = io.BytesIO()
    Image.fromarray(np.uint8([first, second])[np.add(*np.mgrid[:128, :128]) // 6 % 2]).save(file, "PNG")
    return file.getvalue()


RED, BLUE = stripes((190, 20, 20), (250, 120, 90)), stripes((10, 30, 140), (90, 160, 240))


def kill_the_trainer(stack):
    if isinstance(stack, SplitStack):
        stack.kill("worker-long")
        stack.revive("worker-long")
    else:
        next(child for child in stack.children() if child.cmdline()[-1:] == ["heavy"]).kill()
    # This stands for the wait until its lease runs out.
    db = stack.redis()
    db.zadd(
        "jobs:due",
        {job: 0 for job in db.zrange("jobs:due", 0, -1) if "train_network" in str(db.hget(f"job:{job}", "job"))},
        xx=True,
    )


def once(client, model, check):
    return eventually(lambda: check(found := client.get_model(model.name)) and found, 240)


@pytest.fixture(scope="module")
def trainer(stack, bottle_folder):
    with stack.new_tenant() as client:
        client.create_catalog("few")
        for seed in range(8):
            client.create_design("few", bottle_folder / f"bottle-{seed:04d}.jpg")
        client.bottle = next(client.list_designs("few")).name
        yield client


@pytest.fixture(scope="module")
def versions(stack, trainer, tmp_path_factory):
    """The first is seen on its way, before its worker is killed. The second is trained by the command."""
    started = trainer.train_style("few", [RED, BLUE], minutes=0.06, wait=False)
    seen = once(trainer, started, lambda model: len(model.measurements) > 1)
    kill_the_trainer(stack)
    first = once(trainer, started, lambda model: model.state != Model.STATE_TRAINING)
    (styles := tmp_path_factory.mktemp("styles")).joinpath("red.png").write_bytes(RED)
    arguments = ("--catalog", "few", "--styles", styles, "--minutes", 0.01, "--sheet", styles / "sheet.jpg", "--json")
    finished = stack.cli("train", "style", *arguments, key=trainer.api_key)
    assert finished.returncode == 0, finished.stderr
    return seen, first, json.loads(finished.stdout), styles / "sheet.jpg"


def test_a_training_is_visible_and_goes_on_after_its_worker_is_killed(trainer, versions):
    seen, first, *_ = versions
    assert (first.name, first.state, first.chosen, first.note) == ("models/style-1", Model.STATE_READY, True, "")
    before, after = ([(m.step, dict(m.values)) for m in model.measurements] for model in (seen, first))
    assert after[: len(before)] == before and first.trained_minutes >= first.minutes
    assert first.best.values["style_loss"] == min(values["style_loss"] for _, values in after)
    assert first.size_bytes > 4 * first.parameter_count > 0


def test_sheets_reach_browsers_the_client_and_the_command(trainer, versions):
    _, first, second, saved = versions
    url = first.best.sheet_url
    assert httpx.get(url).content == trainer.sample_sheet(first.name)
    assert httpx.get(url.replace("style-1", "style-2")).status_code == 403
    assert saved.read_bytes() == trainer.sample_sheet(second["name"]) and Image.open(saved).width > 500
    assert refusal(trainer.sample_sheet, first.name, 10**9) == "SHEET_NOT_FOUND"


def test_drafts_use_the_chosen_version_until_it_is_deleted(stack, trainer, versions):
    def draft(style):
        design = trainer.style(trainer.bottle, style)
        return design, np.asarray(Image.open(io.BytesIO(trainer.download(design))).convert("RGB"), float)

    def models(*arguments):
        return stack.cli("models", *arguments, key=trainer.api_key).stdout

    assert re.search(r"style-2 .* True .*\n.*style-1 .* False", models("list"))
    assert draft(RED)[0].recipe.model == "models/style-2"
    assert models("choose", "style-1") == "models/style-1: ready, in use.\n"
    (red, red_pixels), (blue, blue_pixels) = draft(RED), draft(BLUE)
    assert red.recipe.model == blue.recipe.model == "models/style-1"
    warmth = (red_pixels - blue_pixels) @ [1, 0, -1]
    assert np.median(warmth[warmth != 0]) > 60
    if isinstance(stack, SplitStack):
        served = r'nv_inference_request_success\{model="\w+\.style-1",version="1"\} [1-9]'
        assert any(re.search(served, stack.metrics(name)) for name in TRITONS)
    assert not trainer.choose_model("style-1", False).chosen
    assert trainer.remake(blue).image.sha256 == blue.image.sha256
    assert not any(model.chosen for model in trainer.list_models(kind="style", catalog="few"))


def test_a_deleted_version_is_gone_and_its_number_is_not_used_again(stack, trainer, versions):
    url = versions[2]["best"]["sheet_url"]
    assert stack.cli("models", "delete", "style-2", key=trainer.api_key).returncode == 0
    assert (refusal(trainer.get_model, "style-2"), httpx.get(url).status_code) == ("MODEL_NOT_FOUND", 404)
    model = trainer.train_style("few", RED, minutes=0.2, wait=False)
    assert model.version == 3 and refusal(trainer.choose_model, model.name) == "MODEL_NOT_READY"
    once(trainer, model, lambda model: model.measurements)
    trainer.call(trainer.operations.CancelOperation, CancelOperationRequest(name=model.operation))
    assert trainer.get_model(model.name).state == Model.STATE_CANCELED
    db = stack.redis()
    eventually(
        lambda: not any("train_network" in str(db.hget(f"job:{job}", "job")) for job in db.zrange("jobs:due", 0, -1))
    )
    assert trainer.get_model(model.name).trained_minutes < model.minutes


def test_another_tenant_cannot_use_a_ready_model(client, versions):
    assert client.list_models() == [] and refusal(client.choose_model, "style-1") == "MODEL_NOT_FOUND"


def test_what_cannot_be_trained_is_refused_at_once(stack, trainer, client):
    client.create_catalog("empty")
    assert refusal(client.train_style, "empty", RED) == "TOO_FEW_DESIGNS"
    for styles, minutes in (([], 1), (RED, 0), (RED, float("nan")), (RED, 1441)):
        assert refusal(trainer.train_style, "few", styles, minutes=minutes) == "OUT_OF_RANGE"
    with pytest.raises(MoodloopError, match=r"^The image of 8 bytes: "):
        trainer.train_style("few", [RED, b"no image"])
    failed = stack.cli("train", "style", "--catalog", "few", "--styles", "nowhere", key=trainer.api_key)
    assert one_line(failed) == "nowhere is no file, folder or catalog."
