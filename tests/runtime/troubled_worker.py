"""A real worker with tasks that misbehave, and with a short lease and visibility timeout."""

import os
import signal
import time

from moodloop.runtime import jobs

jobs.LEASE_SECONDS = 3

from moodloop.runtime.context import Runtime  # noqa: E402
from moodloop.runtime.errors import Unavailable  # noqa: E402
from moodloop.runtime.settings import Settings  # noqa: E402
from moodloop.runtime.worker import run_worker  # noqa: E402


def step(work, name, seconds=0, crashes=0, raises=0, waits=0):
    tries = work.runtime.db.incr(f"started:{name}")
    if tries <= crashes:
        os.kill(os.getpid(), signal.SIGKILL)
    if tries <= raises:
        raise ZeroDivisionError("a secret detail")
    if tries <= waits:
        raise Unavailable("DOWN", "Something is down.")
    time.sleep(seconds)
    work.runtime.db.incr(f"finished:{name}")


runtime = Runtime(Settings())
runtime.jobs.celery.conf.broker_transport_options["visibility_timeout"] = 1
run_worker(runtime, {"test.step": step}, ["short"])
