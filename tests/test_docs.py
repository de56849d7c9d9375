"""The docs against the product."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from moodloop.runtime.settings import Settings

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_setting_is_described():
    page = (ROOT / "docs/configuration.md").read_text("utf-8")
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in page] == []


def test_the_client_and_the_cli_import_only_the_base_install():
    code = "import sys, moodloop.cli, moodloop.client; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "torch", "redis", "celery", "PIL", "pydantic"}.intersection(loaded)
