import base64
import hashlib
import struct

import grpc
import httpx
from google.protobuf.descriptor_pool import DescriptorPool
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from moodloop.v1 import catalog_pb2 as pb

GET_CATALOG = "/moodloop.v1.CatalogService/GetCatalog"


def bearer(client):
    return {"authorization": f"Bearer {client.api_key}"}


def test_connect_speaks_json_with_reasons_in_its_errors(stack, designer):
    found = httpx.post(stack.web + GET_CATALOG, json={"name": "catalogs/bottles"}, headers=bearer(designer))
    assert found.json()["designCount"] == "240"
    error = httpx.post(stack.web + GET_CATALOG, json={"name": "catalogs/nope"}, headers=bearer(designer)).json()
    assert error["code"] == "not_found"
    assert ErrorInfo.FromString(base64.b64decode(error["details"][0]["value"] + "==")).reason == "CATALOG_NOT_FOUND"
    assert httpx.post(stack.web + GET_CATALOG, json={}).status_code == 401


def test_grpc_web(stack, designer):
    request = pb.GetCatalogRequest(name="catalogs/bottles").SerializeToString()
    headers = bearer(designer) | {"content-type": "application/grpc-web+proto"}
    body = httpx.post(
        stack.web + GET_CATALOG, content=struct.pack(">BI", 0, len(request)) + request, headers=headers
    ).content
    [length] = struct.unpack(">I", body[1:5])
    assert pb.Catalog.FromString(body[5 : 5 + length]).design_count == 240
    assert b"grpc-status: 0" in body[5 + length :]


def test_a_browser_uploads_by_post(stack, client):
    for content in (b"", bytes(range(256)) * 40_000):
        stored = httpx.post(f"{stack.web}/uploads", content=content, headers=bearer(client), timeout=60)
        assert stored.json() == {"sha256": hashlib.sha256(content).hexdigest()}
    assert httpx.post(f"{stack.web}/uploads", content=b"x").status_code == 401


def test_an_upload_past_the_limit_is_refused(stack, client):
    chunks = (bytes(1_000_000) for _ in range(201))
    refused = httpx.post(f"{stack.web}/uploads", content=chunks, headers=bearer(client), timeout=120)
    assert refused.status_code == 400 and "200 MB" in refused.json()["message"]


def test_health_and_reflection(stack):
    with grpc.insecure_channel(stack.address) as channel:
        status = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status
        service = DescriptorPool(ProtoReflectionDescriptorDatabase(channel)).FindServiceByName(
            "moodloop.v1.CatalogService"
        )
        assert status == health_pb2.HealthCheckResponse.SERVING
        assert service.methods_by_name["RunIngest"].output_type.full_name == "google.longrunning.Operation"
