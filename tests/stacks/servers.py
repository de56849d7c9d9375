"""The real servers that a cluster has around moodloop. `scripts/install-tools` installs them."""

import base64
import os
import platform
import re
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest
import trustme
from google.protobuf import json_format
from obstore.store import S3Store
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from moodloop.cli.laptop.processes import Child, free_ports
from tests.stacks.base import eventually

TOOLS = Path(__file__).parents[2] / ".tools"


def tool(name):
    """Find a program, or skip the test. In CI nothing is skipped."""
    search = os.pathsep.join([str(TOOLS / "triton/bin"), str(TOOLS / "conda/bin"), os.environ["PATH"]])
    if found := shutil.which(name, path=search):
        return found
    reason = f"{name} is not installed on this {platform.system()} {platform.machine()}: see scripts/install-tools"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def succeeds(attempt):
    try:
        attempt()
    except Exception:
        return False
    return True


def is_listening(port):
    return succeeds(lambda: socket.create_connection(("127.0.0.1", port), 1).close())


def start_s3(group, folder):
    """Start SeaweedFS with the bucket "moodloop". Return it, and the AWS_* variables that reach it."""
    names = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    keys = {"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "a-test-secret"}
    folder.mkdir()
    options = ["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-s3", "-s3.port.iceberg=0"]
    options += ["-volume.max=100", "-master.volumeSizeLimitMB=64", *(f"-{name}={port}" for name, port in ports.items())]
    server = Child(group, "s3", [tool("weed"), "server", f"-dir={folder}", *options], keys)
    filer = f"http://127.0.0.1:{ports['filer.port']}"
    eventually(lambda: succeeds(lambda: httpx.post(f"{filer}/buckets/moodloop/").raise_for_status()), 90)
    env = keys | {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{ports['s3.port']}",
        "AWS_ALLOW_HTTP": "true",
        "AWS_REGION": "us-east-1",
    }
    config = {name.lower(): value for name, value in env.items() if name != "AWS_ALLOW_HTTP"}
    store = S3Store("moodloop", config=config, client_options={"allow_http": True}, retry_config={"max_retries": 0})
    eventually(lambda: succeeds(lambda: store.put("ready", b"yes")), 90)
    return server, env


def triton_command(repository, port, metrics_port, *more):
    repository.mkdir(exist_ok=True)
    return [
        tool("tritonserver"),
        f"--model-repository={repository}",
        "--model-control-mode=explicit",
        "--strict-readiness=false",
        "--allow-http=false",
        *("--grpc-address=127.0.0.1", f"--grpc-port={port}"),
        *("--metrics-address=127.0.0.1", f"--metrics-port={metrics_port}"),
        *more,
    ]


def write_certificate(folder, *names):
    """Write the files of a Kubernetes TLS secret, from an authority of its own."""
    authority = trustme.CA()
    certificate = authority.issue_cert(*names)
    folder.mkdir()
    authority.cert_pem.write_to_path(folder / "ca.crt")
    certificate.cert_chain_pems[0].write_to_path(folder / "tls.crt")
    certificate.private_key_pem.write_to_path(folder / "tls.key")
    return folder


class Collector(ThreadingHTTPServer):
    """Receives spans over OTLP/HTTP, and keeps them as (service, span)."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Export)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.spans = []
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Export(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        if "json" in self.headers["content-type"]:
            # Triton sends JSON, where ids are in hex and not in Protobuf's base64.
            body = re.sub(
                rb'(Id": ?")([0-9a-f]+)', lambda m: m[1] + base64.b64encode(bytes.fromhex(m[2].decode())), body
            )
            request = json_format.Parse(body, ExportTraceServiceRequest(), ignore_unknown_fields=True)
        else:
            request = ExportTraceServiceRequest.FromString(body)
        for batch in request.resource_spans:
            service = next(a.value.string_value for a in batch.resource.attributes if a.key == "service.name")
            self.server.spans += [(service, span) for scope in batch.scope_spans for span in scope.spans]
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass
