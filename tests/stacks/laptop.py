"""`moodloop up`, as a user runs it."""

import json
import re
import signal
import subprocess

import psutil
import redis

from tests.stacks.base import MOODLOOP, Stack, clean_environment, eventually


class LaptopStack(Stack):
    def __init__(self, folder, port=0, **settings):
        self.folder = folder
        self.port = port
        self.env = clean_environment(data_dir=folder / "data", **settings)
        self.process = None

    def start(self):
        output = self.folder / "up.txt"
        with output.open("w") as file:
            command = [*MOODLOOP, "up", "--port", str(self.port), "--no-demo", "--no-browser"]
            self.process = subprocess.Popen(command, env=self.env, stdout=file, stderr=file)
        eventually(lambda: "is ready" in output.read_text() or self.process.poll() is not None, 600)
        self.printed = output.read_text()
        assert self.process.poll() is None, self.printed
        found = json.loads((self.folder / "data/stack.json").read_text())
        self.address, self.operator_key = found["address"], found["api_key"]
        self.web = re.search(r"http://[\d.:]+", self.printed)[0]
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            self.process.wait(60)

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def workers(self):
        return [child for child in self.children() if child.cmdline()[-2:] == ["worker", "short"]]

    def kill_and_restart(self):
        for process in [psutil.Process(self.process.pid), *self.children()]:
            process.kill()
        self.process.wait()
        self.start()

    def deployment_environment(self):
        """Return the settings with which another process joins this stack."""
        return self.workers()[0].environ()

    def redis(self):
        config = dict(line.split(" ", 1) for line in (self.folder / "data/redis/redis.conf").read_text().splitlines())
        return redis.Redis(port=int(config["port"]), password=json.loads(config["requirepass"]), decode_responses=True)
