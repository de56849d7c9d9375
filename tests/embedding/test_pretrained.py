"""Models that are downloaded on first use."""

import os
import subprocess
import sys

import pytest

from moodloop import app
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Unavailable, WrongState
from moodloop.runtime.pretrained import fetch_task, forget_outdated, pretrained, published
from moodloop.runtime.worker import MAX_ATTEMPTS, Work
from tests.runtime.conftest import group, runtime  # noqa: F401
from tests.stacks.base import run_cli
from tests.stacks.small_models import write_style_model


@pytest.fixture
def deployment(runtime, tmp_path):  # noqa: F811
    """Its style model's folder is not there yet."""
    changes = {"style_features": str(tmp_path / "vgg"), "cache_dir": tmp_path / "cache"}
    return Runtime(runtime.settings.model_copy(update=changes))


def fetch(deployment, attempt=1):
    fetch_task(app.fetch_pretrained, Work(deployment, "", attempt), "style")


def test_many_callers_start_one_download_and_then_have_the_model(deployment, tmp_path):
    write_style_model(tmp_path / "vgg")
    for _ in range(3):
        with pytest.raises(Unavailable, match="style model is being downloaded"):
            pretrained(deployment, "style")
    assert deployment.db.llen("heavy") == 1
    fetch(deployment)
    assert deployment.objects.local_path(pretrained(deployment, "style").file_key("weights.safetensors")).exists()

    forget_outdated(deployment)
    assert published(deployment.db).keys() == {"style"}
    forget_outdated(Runtime(deployment.settings.model_copy(update={"style_features": "another/model"})))
    assert not published(deployment.db)


@pytest.mark.parametrize(("attempt", "cause"), [(1, "vgg.* cannot be loaded"), (MAX_ATTEMPTS, "out of memory")])
def test_a_failed_download_gives_its_cause_and_is_tried_again_later(deployment, tmp_path, attempt, cause):
    (tmp_path / "vgg").mkdir()
    fetch(deployment, attempt)
    with pytest.raises(WrongState, match=f"{cause}.*models fetch --with style"):
        pretrained(deployment, "style")
    [failure] = deployment.db.keys("pretrained:*")
    assert 0 < deployment.db.ttl(failure) < 60
    deployment.db.delete(failure)
    with pytest.raises(Unavailable):
        pretrained(deployment, "style")


def test_optional_models_travel_in_a_folder(deployment, tmp_path):
    env = os.environ | {"MOODLOOP_STYLE_FEATURES": str(write_style_model(tmp_path / "vgg"))}
    assert run_cli("models", "fetch", "--with", "style", "--output", tmp_path / "out", env=env).returncode == 0
    assert not published(deployment.db)
    assert run_cli("models", "load", tmp_path / "out", env=env).returncode == 0
    assert published(deployment.db).keys() == {"style"}


def test_a_worker_starts_without_pytorch():
    modules = ", ".join(f"moodloop.{name}.tasks" for name in app._WITH_TASKS)
    code = f"import sys, moodloop.runtime.pretrained, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "onnx", "transformers", "timm", "filelock"}.intersection(loaded)
