"""Runs containers' commands as processes on this machine.

Each pod or service gets a loopback address of its own, so that ports stay as they are written. Only host
names, listening addresses and mount paths are replaced.
"""

import os
import random
import re
import sys
from pathlib import Path

import pytest

from moodloop.cli.laptop.processes import Child, Group
from moodloop.embedding.encoders import fetch_bundle
from moodloop.runtime.settings import ModelSettings
from tests.stacks.base import eventually
from tests.stacks.servers import tool


class Containers:
    def __init__(self, folder):
        if sys.platform != "linux":
            pytest.skip("Only Linux answers on all of 127.0.0.0/8.")
        programs = [sys.executable, *map(tool, ("tritonserver", "weed", "redis-server"))]
        self._path = os.pathsep.join([*(str(Path(found).parent) for found in programs), os.defpath])
        self._network = f"127.{random.randint(1, 254)}.{random.randint(1, 254)}"
        self._addresses = {}
        self.folder = folder
        self.group = Group(folder / "logs")
        self.children = {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.group.__exit__()

    def address(self, host):
        return self._addresses.setdefault(host, f"{self._network}.{len(self._addresses) + 1}")

    def volume(self, *names):
        (folder := self.folder.joinpath("volumes", *names)).mkdir(parents=True, exist_ok=True)
        return folder

    def start(self, name, host, command, env, hosts, mounts):
        """`hosts` has the addresses of names, and `mounts` the local paths of mount points."""
        if command[-2:] == ["models", "fetch"]:
            # Exporting takes a minute, and has its own tests.
            (cache := mounts["/tmp"] / "cache").mkdir()
            (cache / "bundles").symlink_to(fetch_bundle(ModelSettings()).parent)
        self.children[name] = Child(self.group, name, self.localize(host, command, env, hosts, mounts))
        return self.children[name]

    def localize(self, host, command, env, hosts, mounts):
        """Return a command that runs with this environment and no other."""
        own = self.address(host)
        paths = "|".join(map(re.escape, mounts))

        def local(text):
            text = re.sub(r"\b(0\.0\.0\.0|127\.0\.0\.1)\b", own, text)
            text = re.sub(r"(?<![\w.-])[a-z][a-z0-9.-]*(?=:\d{4})", lambda found: hosts[found[0]], text)
            return re.sub(rf"(?<![\w/.])({paths})(?![\w-])", lambda found: str(mounts[found[0]]), text)

        settings = [f"{name}={local(value)}" for name, value in env.items()]
        return ["env", "-i", f"PATH={self._path}", *settings, *map(local, command)]

    def finish(self, name, seconds=180):
        """Return the output of a container that must succeed."""
        child = self.children[name]
        self.wait(lambda: child.process.poll() is not None, seconds)
        assert child.process.returncode == 0, child.log.read_text()
        return child.log.read_text()

    def wait(self, check, seconds=180):
        """Fail as soon as any container does."""

        def look():
            for name, child in self.children.items():
                assert not child.process.poll(), f"{name} stopped: {child.log.read_text()[-2000:]}"
            return check()

        eventually(look, seconds)
