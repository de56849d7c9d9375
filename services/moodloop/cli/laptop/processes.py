"""The stack's other processes, which never outlive the one that started them."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Self

MOODLOOP = (sys.executable, "-P", "-m", "moodloop")

# The pipe closes however its parent ends, SIGKILL included, and then the whole group is stopped.
_WATCHDOG = "trap '' TERM; read _; kill -TERM 0; sleep 5; kill -KILL 0"
_LOG_BYTES = 20_000_000


class Group:
    """A process group of its own, so that Ctrl-C reaches only us and we can stop its members in order."""

    def __init__(self, logs: Path) -> None:
        logs.mkdir(exist_ok=True)
        self.logs = logs
        self.watchdog = subprocess.Popen(
            ["sh", "-c", _WATCHDOG], stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.killpg(self.watchdog.pid, signal.SIGKILL)
        self.watchdog.communicate()

    def log(self, name: str) -> Path:
        path = self.logs / f"{name}.log"
        if path.exists() and path.stat().st_size > _LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
        return path


class Child:
    def __init__(
        self,
        group: Group,
        name: str,
        command: Sequence[str | Path],
        env: dict[str, str] | None = None,
        fds: Sequence[int] = (),
    ) -> None:
        self.log = group.log(name)
        self._group, self._command, self._env, self._fds = group, command, os.environ | (env or {}), fds
        self.process = self.start()

    def last_words(self) -> str:
        return self.log.read_text("utf-8", "replace").strip().rpartition("\n")[2]

    def start(self) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            return subprocess.Popen(
                self._command,
                env=self._env,
                stdin=DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=self._fds,
                process_group=self._group.watchdog.pid,
            )


def restart_dead(children: Sequence[Child]) -> None:
    for child in children:
        if child.process.poll() is not None:
            print(f"A process ended and is started again. See {child.log}.", file=sys.stderr)
            child.process = child.start()


def stop(children: Sequence[Child], patience: float) -> None:
    for child in children:
        child.process.terminate()
    for child in children:
        try:
            child.process.wait(patience)
        except subprocess.TimeoutExpired:
            child.process.kill()
            patience = 0


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in listeners]
