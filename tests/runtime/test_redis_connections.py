"""Records and jobs over TLS, and through Sentinel while the primary changes."""

import json
import sys
from pathlib import Path

import pytest
import redis

from moodloop.cli.laptop.processes import Child, free_ports
from moodloop.runtime.chores import repeating
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Unavailable
from moodloop.runtime.jobs import Job
from moodloop.runtime.settings import Settings
from moodloop.runtime.status import explain
from tests.stacks.base import eventually
from tests.stacks.servers import succeeds, tool, write_certificate


@pytest.fixture
def certificate(tmp_path):
    return write_certificate(tmp_path / "tls", "127.0.0.1")


@pytest.fixture
def server(group, tmp_path, certificate):
    def start(port, *lines, mode=()):
        (folder := tmp_path / str(port)).mkdir()
        tls = {"cert": "tls.crt", "key": "tls.key", "ca-cert": "ca.crt"}
        common = [
            "bind 127.0.0.1",
            "port 0",
            f"tls-port {port}",
            "tls-auth-clients no",
            "tls-replication yes",
            f"dir {folder}",
        ]
        common += [f"tls-{kind}-file {certificate / name}" for kind, name in tls.items()]
        (folder / "conf").write_text("\n".join([*common, *lines]))
        return Child(group, f"redis-{port}", [tool("redis-server"), folder / "conf", *mode])

    return start


@pytest.fixture
def deployment(group, tmp_path, certificate, monkeypatch):
    def start(**settings):
        settings |= {"store_url": tmp_path / "objects", "secret": "s" * 32, "redis_ca_file": certificate / "ca.crt"}
        for name, value in settings.items():
            monkeypatch.setenv(f"MOODLOOP_{name.upper()}", str(value))
        runtime = Runtime(Settings())
        eventually(lambda: succeeds(runtime.db.ping))
        Child(group, "worker", [sys.executable, Path(__file__).with_name("troubled_worker.py")])
        return runtime

    return start


def do_a_job(runtime, name):
    eventually(lambda: succeeds(lambda: runtime.jobs.send(Job("test.step", "tenant", {"name": name}))), 60)
    with repeating(1, runtime.jobs.resend_due):
        eventually(lambda: runtime.db.get(f"finished:{name}") == "1", 90)


def test_tls_is_used_and_the_certificate_is_checked(server, deployment):
    [port] = free_ports(1)
    server(port, "requirepass pw")
    runtime = deployment(redis_url=f"rediss://:pw@127.0.0.1:{port}/3")
    do_a_job(runtime, "first")
    with pytest.raises(redis.ConnectionError, match="certificate") as raised:
        Runtime(runtime.settings.model_copy(update={"redis_ca_file": None})).db.ping()
    assert isinstance(explain(raised.value), Unavailable)


def test_work_goes_on_after_sentinel_promotes_a_replica(server, deployment):
    first, second, watcher = free_ports(3)
    primary = server(first, "requirepass pw", "repl-diskless-sync-delay 0")
    server(second, "requirepass pw", "masterauth pw", f"replicaof 127.0.0.1 {first}")
    watching = [
        f"monitor Main 127.0.0.1 {first} 1",
        "auth-pass Main pw",
        "down-after-milliseconds Main 1000",
        "failover-timeout Main 3000",
    ]
    server(watcher, "requirepass other", *(f"sentinel {line}" for line in watching), mode=["--sentinel"])
    runtime = deployment(
        redis_url="rediss://:pw@Main",
        redis_sentinels=json.dumps([f"127.0.0.1:{watcher}"]),
        redis_sentinel_password="other",
    )
    do_a_job(runtime, "first")
    sentinel = runtime.db.connection_pool.sentinel_manager
    eventually(
        lambda: [
            found for found in sentinel.sentinels[0].sentinel_slaves("Main") if found["master-link-status"] == "ok"
        ]
    )
    # Replication is asynchronous, so wait until the replica has all that came before.
    eventually(lambda: runtime.db.pipeline(transaction=False).set("mark", 1).wait(1, 1000).execute()[1])

    primary.process.kill()

    do_a_job(runtime, "second")
    assert runtime.db.get("finished:first") == "1"
