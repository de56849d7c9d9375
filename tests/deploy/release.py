"""Plays the kubelet for a rendered chart."""

import base64
import re
import socket

import grpc
import httpx
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tests.deploy.chart import of_kind, pods, variables
from tests.deploy.containers import Containers
from tests.stacks.servers import succeeds


class Release(Containers):
    def install(self, objects, secrets=None, hosts=None, claims=None):
        """The other arguments are what the operator brings: Secrets' contents, servers and volumes."""
        self.pods = pods(objects)
        self._claims = claims or {}
        self._secrets = (secrets or {}) | {
            name: {key: base64.b64decode(value).decode() for key, value in secret["data"].items()}
            for name, secret in of_kind(objects, "Secret").items()
        }
        self._hosts = (hosts or {}) | {
            f"{name}.{service['metadata']['namespace']}.svc.cluster.local": self._endpoint(service)
            for name, service in of_kind(objects, "Service").items()
        }

    def run(self, *components):
        for component in components:
            for container in self.pods[component]["spec"]["containers"]:
                env = {name: self._value(value) for name, value in variables(container).items()}
                command = [
                    re.sub(r"\$\((\w+)\)", lambda found, env=env: env[found[1]], word)
                    for word in container.get("command", []) + container.get("args", [])
                ]
                mounts = {
                    mount["mountPath"]: self._mount(component, mount["name"]) for mount in container["volumeMounts"]
                }
                self.start(f"{component}.{container['name']}", component, command, env, self._hosts, mounts)

    def passes(self, component, *kinds):
        """Say whether the pod's containers pass those of these probes that they have."""
        return all(
            self._probe(self.address(component), container, container[kind])
            for container in self.pods[component]["spec"]["containers"]
            for kind in kinds
            if kind in container
        )

    def scrape(self, component, port_name):
        return "".join(
            httpx.get(f"http://{self.address(component)}:{port}/metrics").text
            for container in self.pods[component]["spec"]["containers"]
            if (port := _ports(container).get(port_name))
        )

    def _endpoint(self, service):
        [component] = [
            name
            for name, pod in self.pods.items()
            if service["spec"]["selector"].items() <= pod["metadata"]["labels"].items()
        ]
        opened = {}
        for container in self.pods[component]["spec"]["containers"]:
            opened |= _ports(container)
        for port in service["spec"]["ports"]:
            assert port["port"] in opened.values()
            assert opened.get(port.get("targetPort"), port["port"]) == port["port"]
        return self.address(component)

    def _value(self, value):
        if isinstance(value, str):
            return value
        return self._secrets[value["secretKeyRef"]["name"]][value["secretKeyRef"]["key"]]

    def _mount(self, component, name):
        volume = {found["name"]: found for found in self.pods[component]["spec"]["volumes"]}.get(name, {})
        if claim := volume.get("persistentVolumeClaim"):
            return self._claims[claim["claimName"]]
        folder = self.volume(component, name)
        if source := volume.get("secret"):
            files = self._secrets[source["secretName"]]
            for item in source.get("items") or [{"key": key, "path": key} for key in files]:
                if not (path := folder / item["path"]).exists():
                    path.write_text(files[item["key"]])
        return folder

    @staticmethod
    def _probe(address, container, probe):
        if asked := probe.get("tcpSocket"):
            target = address, _ports(container)[asked["port"]]
            return succeeds(lambda: socket.create_connection(target, 1).close())
        if asked := probe.get("httpGet"):
            url = f"http://{address}:{_ports(container)[asked['port']]}{asked['path']}"
            return succeeds(lambda: httpx.get(url).raise_for_status())
        request = health_pb2.HealthCheckRequest(service=probe["grpc"].get("service", ""))
        with grpc.insecure_channel(f"{address}:{probe['grpc']['port']}") as channel:
            try:
                found = health_pb2_grpc.HealthStub(channel).Check(request, 5)
            except grpc.RpcError:
                return False
        return found.status == health_pb2.HealthCheckResponse.SERVING


def _ports(container):
    return {port["name"]: port["containerPort"] for port in container.get("ports", [])}
