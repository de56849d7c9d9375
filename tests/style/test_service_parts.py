import subprocess
import sys
from contextlib import ExitStack

import pytest

from moodloop.runtime.errors import Unavailable
from moodloop.style.drafts import Drafts
from tests.runtime.conftest import group, runtime  # noqa: F401


def test_the_servicer_and_the_tasks_load_no_pytorch():
    code = "import sys, moodloop.style.servicer, moodloop.style.tasks; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_one_draft_too_many_is_refused_and_recoloring_goes_on(runtime):  # noqa: F811
    drafts = Drafts(runtime)
    with ExitStack() as running:
        for _ in range(runtime.settings.style_drafts):
            running.enter_context(drafts.place("shop", paints=True))
        with pytest.raises(Unavailable, match="Try again"):
            running.enter_context(drafts.place("shop", paints=True))
        running.enter_context(drafts.place("shop"))
    with drafts.place("shop", paints=True):
        assert runtime.quotas.used("shop", "compute_minutes") > 0
