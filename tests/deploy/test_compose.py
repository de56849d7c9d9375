import json
import os
import re
import subprocess
import time
from graphlib import TopologicalSorter
from pathlib import Path

import httpx
import pytest

from moodloop.runtime.settings import Settings
from tests.deploy.chart import ROOT
from tests.deploy.containers import Containers
from tests.stacks.servers import tool


def configuration(*options, **env):
    command = [tool("docker-compose"), f"--env-file={os.devnull}", *options, "config", "--format=json"]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout.replace("$$", "$"))["services"]


@pytest.fixture(scope="module")
def services():
    return configuration("--profile=gpu")


class Compose(Containers):
    def __init__(self, folder, services):
        super().__init__(folder)
        self._services = services
        self._hosts = {
            host: self.address(name)
            for name, service in services.items()
            for network in service.get("networks", {}).values()
            for host in (name, *(network or {}).get("aliases", []))
        }

    def up(self):
        needs = {name: service.get("depends_on", {}) for name, service in self._services.items()}
        for name in TopologicalSorter(needs).static_order():
            for other, need in needs[name].items():
                if need["condition"] == "service_healthy":
                    self.wait(lambda other=other: self._is_healthy(other))
                else:
                    self.finish(other)
            self.run(name)

    def run(self, name, *command):
        service = self._services[name]
        words = (service["entrypoint"] or []) + list(command or service["command"] or [])
        words = [word.replace("chown 10001", f"chown {os.getuid()}") for word in words]
        self.start(name, name, self._inline(name, words), *self._surroundings(name))

    def _is_healthy(self, name):
        time.sleep(0.5)
        command = self.localize(name, self._services[name]["healthcheck"]["test"][1:], *self._surroundings(name))
        return subprocess.run(command, capture_output=True).returncode == 0

    def _inline(self, name, words):
        """A mounted script has addresses and paths in it too."""
        for mount in self._services[name]["volumes"]:
            if mount["type"] == "bind":
                script = f"{{\n{Path(mount['source']).read_text()}}}"
                words = [word.replace(f". {mount['target']}", script) for word in words]
        return words

    def _surroundings(self, name):
        service = self._services[name]
        mounts = {
            mount["target"]: self.volume(mount["source"]) if "source" in mount else self.volume("own", name)
            for mount in service["volumes"]
            if mount["type"] == "volume"
        }
        return service.get("environment", {}), self._hosts, mounts


def test_only_the_gateway_is_published_and_only_on_loopback(services):
    published = {(name, port["host_ip"]) for name, found in services.items() for port in found.get("ports", [])}
    assert published == {("gateway", "127.0.0.1")}


def test_variables_are_real_settings_and_none_is_a_secret(services):
    known = {f"MOODLOOP_{name.upper()}" for name in (*Settings.model_fields, "address")}
    names = {name for service in services.values() for name in service.get("environment", {})}
    assert {name for name in names if name.startswith("MOODLOOP_")} <= known
    assert not [name for name in names if re.search("SECRET|PASSWORD|KEY$", name)]


def test_every_image_that_is_built_is_a_target_that_drops_root(services):
    stages = re.split(r"^FROM \S+ AS ", (ROOT / "Dockerfile").read_text(), flags=re.MULTILINE)[1:]
    users = {stage.split()[0]: re.findall(r"^USER (\S+)", stage, re.MULTILINE)[-1:] for stage in stages}
    assert all(users[found["build"]["target"]] == ["10001:10001"] for found in services.values() if "build" in found)


def test_the_gpu_profile_adds_a_triton_that_callers_find_under_the_same_name(services):
    assert services.keys() - configuration().keys() == {"triton-gpu", "sync-gpu", "style-gpu", "worker-heavy-gpu"}
    for shared in ("command", "networks"):
        assert services["triton-gpu"][shared] == services["triton"][shared]
    for name in ("triton", "style", "worker-heavy"):
        assert services[f"{name}-gpu"]["command"] == services[name]["command"]
        assert services[f"{name}-gpu"]["deploy"]["resources"]["reservations"]["devices"]
    assert services["sync-gpu"]["environment"]["MOODLOOP_TRITON_DEVICE"] == "gpu"


def test_up_makes_secrets_once_loads_the_demo_and_prints_the_studios_link(tmp_path):
    with Compose(tmp_path, configuration(DEMO_COUNT="20")) as compose:
        compose.up()
        [token] = re.findall(r"http://\S+:7451/#token=(\S+)", compose.finish("demo"))
        listed = httpx.post(
            f"http://{compose.address('gateway')}:7451/moodloop.v1.CatalogService/ListCatalogs",
            json={},
            headers={"authorization": f"Bearer {token}"},
        )
        assert [catalog["name"] for catalog in listed.json()["catalogs"]] == ["catalogs/demo"]

        secrets = (compose.volume("secrets") / "env").read_text()
        assert len(set(re.findall(r"=(\w{48})\n", secrets))) == 4
        compose.run("setup")
        compose.finish("setup")
        assert (compose.volume("secrets") / "env").read_text() == secrets

        compose.run("demo", "tenant", "create", "acme", "--json")
        assert "api_key" in compose.finish("demo")
