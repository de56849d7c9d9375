import pytest

from moodloop.cli.laptop.processes import Group, free_ports, stop
from moodloop.cli.laptop.redis_server import start_redis, wait_for_redis
from moodloop.runtime.context import Runtime
from moodloop.runtime.settings import Settings


@pytest.fixture
def group(tmp_path):
    with Group(tmp_path / "logs") as made:
        yield made


@pytest.fixture
def runtime(group, tmp_path, monkeypatch):
    """A runtime on a Redis of its own. Its settings are in the environment too, for child processes."""
    [port] = free_ports(1)
    settings = {
        "redis_url": f"redis://:pw@127.0.0.1:{port}",
        "store_url": str(tmp_path / "objects"),
        "secret": "s" * 32,
    }
    for name, value in settings.items():
        monkeypatch.setenv(f"MOODLOOP_{name.upper()}", value)
    made = Runtime(Settings())
    server = start_redis(group, tmp_path / "redis", port, "pw")
    wait_for_redis(made.db, server)
    yield made
    stop([server], 5)
