"""Starts the stack, keeps it up, and stops it in order."""

import fcntl
import json
import os
import secrets
import signal
import socket
import time
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from moodloop import app
from moodloop.cli.laptop.processes import MOODLOOP, Child, Group, free_ports, restart_dead, stop
from moodloop.cli.laptop.redis_server import start_redis, wait_for_redis
from moodloop.cli.output import progress_bar
from moodloop.client import Client
from moodloop.client.local_stack import LocalStack, announce, data_dir, find_local_stack, stack_file, write_private
from moodloop.embedding.encoders import bundle_folder
from moodloop.runtime.chores import repeating
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Unavailable, WrongState
from moodloop.runtime.listening import port_in_use
from moodloop.runtime.logs import configure_logs
from moodloop.runtime.models import publish_encoder
from moodloop.runtime.pretrained import forget_outdated
from moodloop.runtime.settings import Settings, read_settings
from moodloop.runtime.times import DAY
from moodloop.runtime.tracing import export_traces

_DEMO_BOTTLES = 1000


def run_stack(port: int, *, demo: bool, browser: bool) -> None:
    folder = data_dir()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, _interrupt)
    with suppress(KeyboardInterrupt), _running(folder, port) as (address, key), Client(address, key) as client:
        link = client.browser_token("designer", "designer", DAY).studio_url
        print(f"Address  {address}\nAPI key  {key}\nStudio   {link}\nData     {folder}", flush=True)
        if demo:
            _load_demo_once(client, folder / "demo-loaded")
        announce(LocalStack(address, key, ready=True))
        print("moodloop is ready. Ctrl-C stops it.", flush=True)
        if browser:
            webbrowser.open(link)
        while True:
            # A signal that lands on another thread is handled only when this one wakes.
            time.sleep(0.2)


def _interrupt(*_: object) -> None:
    # A second signal ends us at once, and the watchdog stops the rest.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    raise KeyboardInterrupt


@contextmanager
def _running(folder: Path, port: int) -> Iterator[tuple[str, str]]:
    """Yield the address and the key."""
    with ExitStack() as stack:
        lock = stack.enter_context(_locked(folder))
        stack.callback(stack_file().unlink, missing_ok=True)
        kept = _secrets(folder / "secrets.json")
        redis_port, service_port, *ports = free_ports(4)
        own_redis = f"redis://:{kept['redis_password']}@127.0.0.1:{redis_port}"
        env = _environment(folder, [*(_checked([port, port + 1]) if port else ports), service_port], own_redis, kept)
        os.environ.update(env)
        settings = read_settings(Settings)
        group = stack.enter_context(Group(folder / "logs"))
        configure_logs(settings.log_level, group.log("services"))
        bundle = _fetch_models(group, settings)
        if settings.otlp_endpoint:
            export_traces(settings.otlp_endpoint, "laptop")
        runtime = Runtime(settings)
        children = []
        if env["MOODLOOP_REDIS_URL"] == own_redis:
            children.append(start_redis(group, folder / "redis", redis_port, kept["redis_password"], lock))
            stack.callback(stop, children[:], 30)
            wait_for_redis(runtime.db, children[0])
        publish_encoder(runtime.db, runtime.objects, bundle)
        forget_outdated(runtime)
        workers = [Child(group, f"worker-{n + 1}", [*MOODLOOP, "worker", "short"]) for n in range(settings.workers)]
        workers.append(Child(group, "worker-long", ["nice", *MOODLOOP, "worker", "long", "heavy"]))
        stack.callback(stop, workers, 5)
        stack.enter_context(app.hosting(runtime, app.SERVICES))
        stack.enter_context(repeating(1, lambda: restart_dead(children + workers)))
        address, key = f"127.0.0.1:{settings.port}", env["MOODLOOP_OPERATOR_KEY"]
        announce(LocalStack(address, key, ready=False))
        yield address, key


def _environment(folder: Path, ports: list[int], redis_url: str, kept: dict[str, str]) -> dict[str, str]:
    defaults = {
        "MOODLOOP_REDIS_URL": redis_url,
        "MOODLOOP_STORE_URL": str(folder / "objects"),
        "MOODLOOP_SECRET": kept["secret"],
        "MOODLOOP_OPERATOR_KEY": kept["operator_key"],
        "MOODLOOP_LOG_LEVEL": "warning",
        "MOODLOOP_DRAIN_SECONDS": "1",
        "MOODLOOP_PUBLIC_URL": f"http://127.0.0.1:{ports[1]}",
    }
    fixed = {
        "MOODLOOP_HEALTH_PORT": "",
        "MOODLOOP_METRICS_PORT": "",
        "MOODLOOP_PUBLIC_TLS_DIR": "",
        "MOODLOOP_HOST": "127.0.0.1",
        "MOODLOOP_PORT": ports[0],
        "MOODLOOP_HTTP_PORT": ports[1],
        "MOODLOOP_SERVICE_PORT": ports[2],
        **{f"MOODLOOP_{name.upper()}_ADDRESS": f"127.0.0.1:{ports[2]}" for name in app.SERVICES if name != "gateway"},
    }
    return {name: os.environ.get(name) or value for name, value in defaults.items()} | {
        n: str(v) for n, v in fixed.items()
    }


def _checked(ports: list[int]) -> list[int]:
    for port in ports:
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError as error:
            raise port_in_use(port, error) from None
    return ports


@contextmanager
def _locked(folder: Path) -> Iterator[int]:
    with (folder / "lock").open("w") as file:
        # The Redis of a stack that was killed takes a moment to let go.
        for _ in range(40):
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            time.sleep(0.1)
        else:
            place = f" at {other.address}" if (other := find_local_stack()) else ""
            raise WrongState("ALREADY_RUNNING", f"moodloop is already running in {folder}{place}.")
        stack_file().unlink(missing_ok=True)
        yield file.fileno()


def _secrets(path: Path) -> dict[str, str]:
    if not path.exists():
        made = {"secret": secrets.token_hex(32), "redis_password": secrets.token_hex(32)}
        write_private(path, json.dumps(made | {"operator_key": f"ml_{secrets.token_hex(24)}"}))
    return json.loads(path.read_bytes())


def _fetch_models(group: Group, settings: Settings) -> Path:
    if not (bundle := bundle_folder(settings)).exists():
        print(f"Preparing {settings.look_encoder}. This happens once.", flush=True)
        # In a process of its own, which takes PyTorch's memory with it when it ends.
        child = Child(group, "models", [*MOODLOOP, "models", "fetch"], {"MOODLOOP_REDIS_URL": ""})
        if child.process.wait():
            raise Unavailable("NO_ENCODER", child.last_words())
    return bundle


def _load_demo_once(client: Client, marker: Path) -> None:
    from moodloop.cli.demo import load_demo

    if not marker.exists():
        print("Making the demo's bottles. This happens once.", flush=True)
        with progress_bar() as progress:
            load_demo(client, _DEMO_BOTTLES, progress)
        marker.touch()
