"""Installs the chart on a real Kubernetes API server. No pod runs there."""

import json
import ssl

import httpx
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from moodloop.cli.laptop.processes import Child, Group, free_ports
from tests.deploy.chart import CHART, PRODUCTION, SENTINEL, TRIAL, documents, helm, pods
from tests.stacks.base import eventually
from tests.stacks.servers import succeeds, tool, write_certificate

TOKEN = "a-test-token"
CUSTOM_KINDS = {
    "keda.sh/v1alpha1": ["ScaledObject", "TriggerAuthentication"],
    "gateway.networking.k8s.io/v1": ["HTTPRoute", "GRPCRoute"],
    "monitoring.coreos.com/v1": ["PodMonitor", "PrometheusRule"],
}
OTHER_OPTIONS = SENTINEL | {
    "gatewayApi.enabled": False,
    "ingress": {"enabled": True, "className": "public", "tlsSecret": "web", "grpcAnnotations": {"a": "b"}},
    "tls.gatewaySecret": "gateway-tls",
    "test.caSecret": "gateway-tls",
    "models.bundleClaim": "encoder",
    "models.with": [],
    "networkPolicy.downloadsFrom": [{"ipBlock": {"cidr": "192.0.2.0/24"}}],
    "image.pullSecrets": ["registry"],
    "networkPolicy.gatewayFrom": [{"namespaceSelector": {"matchLabels": {"role": "edge"}}}],
    "podDefaults": {"annotations": {"a": "b"}, "nodeSelector": {"pool": "design"}},
    "serviceAccount.annotations": {"a": "b"},
    "monitoring.labels": {"release": "prometheus"},
}


class Cluster:
    def __init__(self, api, kubeconfig):
        self.api, self._kubeconfig = api, kubeconfig

    def create(self, path, body):
        response = self.api.post(path, json=body, params={"fieldValidation": "Strict"})
        assert response.is_success, response.text

    def new_namespace(self, name):
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
        self.create("/api/v1/namespaces", {"metadata": {"name": name, "labels": labels}})
        return name

    def helm(self, namespace, *arguments, settings=None):
        done = helm(f"--kubeconfig={self._kubeconfig}", f"--namespace={namespace}", *arguments, settings=settings)
        assert done.returncode == 0 and "warning" not in done.stderr.lower(), done.stderr
        return done.stdout

    def secret(self, namespace, name="moodloop"):
        return self.api.get(f"/api/v1/namespaces/{namespace}/secrets/{name}").json().get("data")

    def admit_pods(self, namespace, release):
        """Pod security judges pods and not their templates, and no controller runs here to make them."""
        made = [self.helm(namespace, "get", part, release) for part in ("manifest", "hooks")]
        for component, pod in pods(documents("\n---\n".join(made))).items():
            spec = pod["spec"]
            if component in ("redis", "store"):
                spec["volumes"].append({"name": "data", "persistentVolumeClaim": {"claimName": "data"}})
            metadata = pod["metadata"] | {"name": "", "generateName": f"{component}-"}
            self.create(f"/api/v1/namespaces/{namespace}/pods", {"metadata": metadata, "spec": spec})


def start_api_server(group, folder):
    client, peer, port = free_ports(3)
    etcd, peers = f"http://127.0.0.1:{client}", f"http://127.0.0.1:{peer}"
    options = f"""--data-dir={folder}/etcd --unsafe-no-fsync --listen-client-urls={etcd}
        --advertise-client-urls={etcd} --listen-peer-urls={peers} --initial-advertise-peer-urls={peers}
        --initial-cluster=default={peers}"""
    Child(group, "etcd", [tool("etcd"), *options.split()])
    tls = write_certificate(folder / "tls", "127.0.0.1")
    (folder / "tokens.csv").write_text(f"{TOKEN},admin,1,system:masters\n")
    (folder / "accounts.key").write_bytes(
        rsa.generate_private_key(65537, 2048).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.TraditionalOpenSSL,
            serialization.NoEncryption(),
        )
    )
    server = f"https://127.0.0.1:{port}"
    options = f"""--etcd-servers={etcd} --bind-address=127.0.0.1 --advertise-address=127.0.0.1
        --secure-port={port} --endpoint-reconciler-type=none --tls-cert-file={tls}/tls.crt
        --tls-private-key-file={tls}/tls.key --token-auth-file={folder}/tokens.csv
        --service-cluster-ip-range=10.0.0.0/24 --service-account-issuer={server}
        --service-account-key-file={folder}/accounts.key
        --service-account-signing-key-file={folder}/accounts.key"""
    Child(group, "api", [tool("kube-apiserver"), *options.split()])
    return server, tls / "ca.crt"


def definition(api_version, kind):
    group, version = api_version.split("/")
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "metadata": {
            "name": f"{kind.lower()}s.{group}",
            "annotations": {"api-approved.kubernetes.io": "unapproved, a stand-in"},
        },
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [{"name": version, "served": True, "storage": True, "schema": schema}],
        },
    }


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kubernetes")
    with Group(folder / "logs") as group:
        server, authority = start_api_server(group, folder)
        config = {
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin"}}],
            "clusters": [{"name": "test", "cluster": {"server": server, "certificate-authority": str(authority)}}],
            "users": [{"name": "admin", "user": {"token": TOKEN}}],
        }
        (kubeconfig := folder / "kubeconfig").touch(0o600)
        kubeconfig.write_text(json.dumps(config))
        trust = ssl.create_default_context(cafile=authority)
        headers = {"authorization": f"Bearer {TOKEN}"}
        with httpx.Client(base_url=server, verify=trust, headers=headers, timeout=30) as api:
            eventually(lambda: succeeds(lambda: api.get("/readyz").raise_for_status()), 120)
            cluster = Cluster(api, kubeconfig)
            for version, kinds in CUSTOM_KINDS.items():
                for kind in kinds:
                    path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
                    cluster.create(path, definition(version, kind))
                    served = f"/apis/{version}/{kind.lower()}s"
                    eventually(lambda served=served: api.get(served).is_success)
            yield cluster


@pytest.mark.parametrize(
    ("values", "release", "changes"),
    [(TRIAL, "a" * 53, {"keda.enabled": True}), (PRODUCTION, "moodloop", OTHER_OPTIONS)],
    ids=["trial", "production"],
)
def test_the_chart_installs_and_upgrades_under_restricted_pod_security(cluster, values, release, changes):
    namespace = cluster.new_namespace(values.stem)
    assert "MOODLOOP_API_KEY" in cluster.helm(namespace, "install", release, CHART, f"--values={values}")
    cluster.admit_pods(namespace, release)

    changes = changes | {"image.tag": "next"}
    cluster.helm(namespace, "upgrade", release, CHART, f"--values={values}", settings=changes)
    cluster.admit_pods(namespace, release)
    for kind in ("apps/v1/namespaces/{}/deployments", "batch/v1/namespaces/{}/jobs"):
        items = cluster.api.get(f"/apis/{kind.format(namespace)}").json()["items"]
        images = [item["spec"]["template"]["spec"]["containers"][-1]["image"] for item in items]
        assert images and all(image.endswith(":next") for image in images)


def test_the_namespace_really_refuses_an_unrestricted_pod(cluster):
    path = f"/api/v1/namespaces/{cluster.new_namespace('control')}"
    cluster.create(f"{path}/serviceaccounts", {"metadata": {"name": "default"}})
    pod = {"metadata": {"name": "plain"}, "spec": {"containers": [{"name": "plain", "image": "plain"}]}}
    assert "violates PodSecurity" in cluster.api.post(f"{path}/pods", json=pod).text


def test_generated_secrets_are_each_installs_own_and_outlive_upgrades_and_reinstalls(cluster):
    first, second = map(cluster.new_namespace, ("first", "second"))
    for namespace in (first, second):
        cluster.helm(namespace, "install", "moodloop", CHART)
    made = cluster.secret(first)
    assert len({*made.values(), *cluster.secret(second).values()}) == 8

    cluster.helm(first, "upgrade", "moodloop", CHART, settings={"image.tag": "next"})
    assert cluster.secret(first) == made
    cluster.helm(first, "uninstall", "moodloop")
    cluster.helm(first, "install", "moodloop", CHART)
    assert cluster.secret(first) == made
