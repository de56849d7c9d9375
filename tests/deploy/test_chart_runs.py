"""Starts every container that the chart renders, with its own command and environment."""

import json
import re

import httpx
import pytest
import redis

from moodloop.cli.laptop.processes import Child, free_ports
from moodloop.embedding.encoders import fetch_bundle
from moodloop.runtime.settings import ModelSettings
from tests.deploy.chart import PRODUCTION, TRIAL, of_kind, render
from tests.deploy.release import Release
from tests.stacks.servers import Collector, start_s3, tool, write_certificate

PROBES = ("startupProbe", "livenessProbe", "readinessProbe")


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def wait_for(release, components, *probes):
    for component in components:
        release.wait(lambda component=component: release.passes(component, *probes))


class TestTrial:
    @pytest.fixture(scope="class")
    @classmethod
    def trial(cls, tmp_path_factory):
        """Every pod starts at once, as in a cluster, and then `helm test` runs."""
        with Release(tmp_path_factory.mktemp("trial")) as release:
            release.install(render(TRIAL))
            release.run(*(components := release.pods.keys() - {"check"}))
            release.finish("models.models")
            wait_for(release, components, *PROBES)
            release.run("check")
            release.finish("check.check")
            yield release

    def test_the_trial_starts_and_its_helm_test_plays_a_round(self, trial):
        assert "played two rounds" in trial.finish("check.check")

    def test_the_bundled_stores_want_credentials(self, trial):
        assert httpx.get(f"http://{trial.address('store')}:8333/moodloop").status_code == 403
        with redis.Redis(trial.address("redis")) as anonymous, pytest.raises(redis.AuthenticationError):
            anonymous.ping()

    def test_every_metric_that_the_dashboard_alerts_and_scalers_name_is_exported(self, trial):
        objects = render(PRODUCTION)
        [monitor] = of_kind(objects, "PodMonitor").values()
        scraped = "".join(
            trial.scrape(component, endpoint["port"])
            for component in trial.pods
            for endpoint in monitor["spec"]["podMetricsEndpoints"]
        )
        exported = set(re.findall(r"^(?:# TYPE )?(\w+)", scraped, re.MULTILINE))
        for kind in ("ConfigMap", "PrometheusRule", "ScaledObject"):
            text = json.dumps(list(of_kind(objects, kind).values()))
            named = set(re.findall(r"(\w+)\{job=", text))
            assert named and named <= exported
            assert all(f'method="{name}"' in scraped for name in re.findall(r'method=\\+"(\w+)', text))


def test_production_starts_with_tls_throughout_its_own_stores_and_a_bundle(tmp_path):
    """Without a GPU, Triton starts but cannot load the encoder, so its pod must live and not be ready."""
    with Release(tmp_path) as release, Collector() as collector:
        _, aws = start_s3(release.group, tmp_path / "s3")
        redis_tls = write_certificate(tmp_path / "redis-tls", "127.0.0.1")
        [redis_port] = free_ports(1)
        options = f"""--bind 127.0.0.1 --port 0 --tls-port {redis_port} --tls-auth-clients no --dir {tmp_path}
            --tls-cert-file {redis_tls}/tls.crt --tls-key-file {redis_tls}/tls.key --requirepass p@ss"""
        Child(release.group, "redis", [tool("redis-server"), *options.split()])
        settings = {
            "redis.external.port": redis_port,
            "redis.external.caSecret": "redis-ca",
            "store.external.endpoint": aws["AWS_ENDPOINT_URL"].replace("127.0.0.1", "s3.example.com"),
            "monitoring.otlpEndpoint": collector.url.replace("127.0.0.1", "traces.example.com"),
            "tls.gatewaySecret": "gateway-tls",
            "test.caSecret": "gateway-tls",
            "models.bundleClaim": "encoder",
            "models.with": [],
        }
        secrets = {
            "moodloop-keys": {"secret": "s" * 32, "operator-key": "k" * 32},
            "moodloop-service-tls": files(write_certificate(tmp_path / "service-tls", "moodloop")),
            "gateway-tls": files(write_certificate(tmp_path / "gateway-tls", release.address("gateway"))),
            "redis-ca": files(redis_tls),
            "moodloop-redis": {"password": "p@ss"},
            "moodloop-s3": aws,
        }
        hosts = {f"{name}.example.com": "127.0.0.1" for name in ("redis", "s3", "traces")}
        claims = {"encoder": fetch_bundle(ModelSettings())}
        release.install(render(PRODUCTION, settings), secrets, hosts, claims)
        release.run(*(components := release.pods.keys() - {"check"}))
        assert "The encoder is now" in release.finish("models.models")
        wait_for(release, components - {"triton"}, *PROBES)
        release.wait(lambda: "model not loaded" in release.children["triton.sync"].log.read_text())
        assert release.passes("triton", "startupProbe", "livenessProbe")
        assert not release.passes("triton", "readinessProbe")

        # The same pod with the CPU's back end lets `helm test` go through all the TLS.
        for name in ("triton.sync", "triton.triton"):
            child = release.children.pop(name)
            child.process.terminate()
            assert child.process.wait(60) == 0
        on_cpu = {"triton.backend": "python", "triton.device": "cpu", "triton.instances": 1}
        release.install(render(PRODUCTION, settings | on_cpu), secrets, hosts, claims)
        release.run("triton")
        wait_for(release, ["triton"], *PROBES)
        release.run("check")
        assert "played two rounds" in release.finish("check.check")
        traced = {"moodloop-gateway", "moodloop-worker", "triton"}
        release.wait(lambda: traced <= {name for name, _ in collector.spans}, 30)
        collector.shutdown()
