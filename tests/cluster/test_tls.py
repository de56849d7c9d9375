import ssl

import grpc
import httpx
import pytest

from moodloop import Client
from moodloop.cli.laptop.processes import Child, free_ports, stop
from moodloop.runtime.tls import channel_credentials
from moodloop.v1.catalog_pb2 import ListCatalogsRequest
from moodloop.v1.catalog_pb2_grpc import CatalogServiceStub
from tests.stacks.base import MOODLOOP, eventually, refusal
from tests.stacks.servers import succeeds, write_certificate


@pytest.fixture
def stack(split_stack):
    return split_stack


def test_a_service_answers_only_a_peer_with_the_certificate_and_a_pass(stack, client):
    address, name = f"127.0.0.1:{stack.ports['catalog:grpc']}", [("grpc.default_authority", "moodloop")]

    def code(channel, credential):
        with channel, pytest.raises(grpc.RpcError) as raised:
            CatalogServiceStub(channel).ListCatalogs(
                ListCatalogsRequest(), metadata=[("authorization", f"Bearer {credential}")]
            )
        return raised.value.code().name

    without_certificate = grpc.ssl_channel_credentials((stack.tls / "ca.crt").read_bytes())
    assert code(grpc.insecure_channel(address), client.api_key) == "UNAVAILABLE"
    assert code(grpc.secure_channel(address, without_certificate, name), client.api_key) == "UNAVAILABLE"
    for credential in (client.api_key, client.browser_token("u").token):
        assert code(grpc.secure_channel(address, channel_credentials(stack.tls), name), credential) == "UNAUTHENTICATED"


def test_the_gateway_can_speak_tls_on_both_ports(stack, client, tmp_path, monkeypatch):
    folder, (port, http_port) = write_certificate(tmp_path / "tls", "127.0.0.1"), free_ports(2)
    own = {"MOODLOOP_PORT": str(port), "MOODLOOP_HTTP_PORT": str(http_port), "MOODLOOP_PUBLIC_TLS_DIR": str(folder)}
    gateway = Child(stack.group, "tls-gateway", [*MOODLOOP, "serve", "gateway"], stack.env | own)
    try:
        trusting = ssl.create_default_context(cafile=folder / "ca.crt")
        eventually(
            lambda: succeeds(lambda: httpx.get(f"https://127.0.0.1:{http_port}/", verify=trusting).raise_for_status())
        )
        assert refusal(Client(f"grpcs://127.0.0.1:{port}", client.api_key).whoami) == "NO_SERVER"
        monkeypatch.setenv("MOODLOOP_CA_FILE", str(folder / "ca.crt"))
        assert Client(f"grpcs://127.0.0.1:{port}", client.api_key).whoami() == client.whoami()
    finally:
        stop([gateway], 30)
