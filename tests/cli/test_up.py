"""`moodloop up` itself: what it opens, what it keeps, and how it stops."""

import ipaddress
import socket

import psutil
import pytest
import redis

from moodloop import Client
from tests.stacks.base import clean_environment, eventually, one_line, refusal, run_cli
from tests.stacks.laptop import LaptopStack
from tests.stacks.streams import connect_walk


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    with LaptopStack(tmp_path_factory.mktemp("a laptop's «data»")) as stack:
        yield stack


def gone(processes):
    def is_running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(is_running, processes))


def test_it_prints_what_a_user_needs_and_clients_find_it(laptop, monkeypatch):
    assert all(text in laptop.printed for text in (laptop.address, laptop.operator_key, "/#token="))
    assert run_cli("status", env=laptop.env).returncode == 0
    monkeypatch.setenv("MOODLOOP_DATA_DIR", str(laptop.folder / "data"))
    assert Client().whoami().tenant == "tenants/default"
    assert refusal(Client, "127.0.0.2:7450") == "NO_CREDENTIAL"


def test_it_stays_on_loopback_and_keeps_its_secrets(laptop, photos):
    laptop.client().ingest(photos(range(3)), "private")
    processes = [psutil.Process(laptop.process.pid), *laptop.children()]
    for connection in (found for process in processes for found in process.net_connections()):
        for end in filter(None, (connection.laddr, connection.raddr)):
            assert ipaddress.ip_address(end.ip.removeprefix("::ffff:")).is_loopback
    known = laptop.redis().connection_pool.connection_kwargs
    with pytest.raises(redis.AuthenticationError):
        redis.Redis(port=known["port"]).ping()
    assert not any(known["password"] in " ".join(process.cmdline()) for process in processes)
    assert (laptop.folder / "data").stat().st_mode & 0o077 == 0
    stored = b"".join(path.read_bytes() for path in (laptop.folder / "data/redis").rglob("*.aof"))
    assert b"private" in stored and laptop.operator_key.encode() not in stored


def test_its_workers_threads_do_not_spin_while_they_wait(laptop):
    assert laptop.deployment_environment()["OMP_WAIT_POLICY"] == "PASSIVE"


def test_a_second_start_and_a_port_in_use_each_give_one_line(laptop, tmp_path):
    assert "already running" in one_line(run_cli("up", "--port", 0, env=laptop.env))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in one_line(
            run_cli("up", "--port", port, env=clean_environment(data_dir=tmp_path))
        )


@pytest.mark.parametrize("end", ["ctrl-c", "kill the parent", "kill everything"])
def test_everything_stops_and_the_next_start_has_the_data(laptop, photos, end):
    client, key = laptop.new_tenant(), laptop.operator_key
    client.ingest(photos(range(30)), "spring")
    session = client.start_session("spring", seed=1)
    liked = session.propose(6)[0].design
    session.feedback(liked=[liked])
    open_round = session.propose(6)
    children = laptop.children()

    if end == "ctrl-c":
        with connect_walk(laptop, client.api_key, catalog="catalogs/spring", seconds=600) as walk:
            assert next(walk)["design"]
            laptop.stop()
            assert next(walk)["error"]["code"] == "unavailable"
        assert laptop.process.returncode == 0 and gone(children)
        assert "not running" in one_line(run_cli("status", env=laptop.env))
        laptop.start()
    elif end == "kill the parent":
        laptop.process.kill()
        laptop.start()
        eventually(lambda: gone(children))
    else:
        laptop.kill_and_restart()

    resumed = laptop.client(client.api_key).get_session(session.name)
    assert (resumed.liked(), resumed.propose(6), laptop.operator_key) == ([liked], open_round, key)


def test_a_user_model_that_is_lost_is_rebuilt_from_the_log(laptop, photos):
    client = laptop.new_tenant()
    designs = [file.design for file in client.ingest(photos(range(30)), "spring").files]
    session = client.start_session("spring", seed=1)
    session.feedback(liked=[session.propose(18)[0].design])
    scores = session.score(designs)
    assert laptop.redis().delete(*laptop.redis().keys(f"*:{session.name.partition('/')[2]}:taste")) == 1
    assert session.score(designs) == scores


def test_deleted_catalogs_leave_no_files_or_records(laptop, photos):
    objects, db = laptop.folder / "data/objects/tenants", laptop.redis()
    before = set(db.hkeys("tenants"))
    client = laptop.new_tenant()
    [tenant] = set(db.hkeys("tenants")) - before
    client.ingest(photos(range(5)), "gone")
    kept = client.create_design(client.create_catalog("kept").name, photos([]) / "0.jpg")
    client.start_session("gone").propose()
    client.delete_catalog("gone")
    eventually(lambda: not db.zcard("jobs:due"))
    for sha256 in db.zrange(f"t:{tenant}:uploads-touched", 0, -1):
        db.zadd(f"t:{tenant}:uploads-touched", {sha256: 0})
    laptop.stop()
    db = laptop.start().redis()

    def left(folder):
        return [path for path in (objects / tenant / folder).rglob("*") if path.is_file()]

    eventually(lambda: {path.stem for path in left("images")} == {kept.image.sha256})
    assert len(left("vectors")) == 1
    assert len({key.split(":")[3] for key in db.keys(f"t:{tenant}:catalog:*")}) == 1
    assert not db.keys(f"t:{tenant}:session*")


def test_a_new_encoder_is_switched_to_in_the_background_and_sessions_go_on(laptop, photos, small_encoder):
    client = laptop.new_tenant()
    designs = [file.design for file in client.ingest(photos(range(200)), "spring").files]
    session = client.start_session("spring", seed=1)
    liked = session.propose(18)[0].design
    session.feedback(liked=[liked])
    scores = session.score(designs)
    laptop.stop()
    laptop.env["MOODLOOP_LOOK_ENCODER"] = str(small_encoder)
    laptop.start()
    eventually(lambda: any('"building"' in (laptop.redis().get(key) or "") for key in laptop.redis().keys("*:vectors")))
    laptop.kill_and_restart()
    client = laptop.client(client.api_key)
    session = client.get_session(session.name)
    assert len(session.propose(18)) == 18
    added = client.create_design("spring", photos([200]) / "200.jpg")
    eventually(lambda: not laptop.redis().zcard("jobs:due") and session.score(designs) != scores, 90)

    assert len(session.score([*designs, added.name])) == 201 and session.liked() == [liked]
    versions = {path.parent.name for path in (laptop.folder / "data/objects").rglob("*.safetensors")}
    assert versions == {client.describe(liked, aspects=True).aspects_version}
