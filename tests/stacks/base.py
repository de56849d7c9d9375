"""What every running stack offers the tests."""

import os
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest

from moodloop import Client, MoodloopError

MOODLOOP = [sys.executable, "-m", "moodloop"]
PLUGIN = Path(__file__).with_name("plugin")


def eventually(check, seconds=30):
    """Return the first true value of `check`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.05)
    return value


def refusal(call, *arguments, **options):
    """Return the reason for which a call fails."""
    with pytest.raises(MoodloopError) as raised:
        call(*arguments, **options)
    return raised.value.reason


def one_line(finished):
    """Return all that a failed command printed, which must be one line."""
    assert finished.returncode != 0
    [line] = (finished.stdout + finished.stderr).splitlines()
    return line


def clean_environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("MOODLOOP_")}
    inherited["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(PLUGIN)]))
    return inherited | {f"MOODLOOP_{name.upper()}": str(value) for name, value in settings.items()}


def run_cli(*arguments, env):
    command = [*MOODLOOP, *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=300, input="")


class Stack:
    address: str
    web: str
    operator_key: str

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()

    def client(self, key=None):
        return Client(self.address, key or self.operator_key)

    def new_tenant(self):
        """Return the client of a new tenant's admin, with its key as `api_key`."""
        with self.client() as operator:
            key = operator.create_tenant(f"tenant-{uuid.uuid4().hex[:8]}").api_key
        client = self.client(key)
        client.api_key = key
        return client

    def cli(self, *arguments, key=None):
        return run_cli(*arguments, env=clean_environment(address=self.address, api_key=key or self.operator_key))
