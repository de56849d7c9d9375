import base64
import hashlib
import itertools

import grpc
import httpx
from google.protobuf.descriptor_pool import DescriptorPool
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from moodloop.v1 import catalog_pb2 as pb
from moodloop.v1.paths_pb2 import WanderRequest, WanderStep
from tests.stacks.streams import WANDER, enveloped

GET_CATALOG = "/moodloop.v1.CatalogService/GetCatalog"
DOWNLOAD = "/moodloop.v1.CatalogService/DownloadDesign"


def bearer(client):
    return {"authorization": f"Bearer {client.api_key}"}


def grpc_web(stack, client, path, request):
    with enveloped(stack.web + path, client.api_key, "grpc-web+proto", request.SerializeToString()) as messages:
        yield from messages


def test_connect_speaks_json_with_reasons_in_its_errors(stack, designer):
    found = httpx.post(stack.web + GET_CATALOG, json={"name": "catalogs/bottles"}, headers=bearer(designer))
    assert found.json()["designCount"] == "240"
    error = httpx.post(stack.web + GET_CATALOG, json={"name": "catalogs/nope"}, headers=bearer(designer)).json()
    assert error["code"] == "not_found"
    assert ErrorInfo.FromString(base64.b64decode(error["details"][0]["value"] + "==")).reason == "CATALOG_NOT_FOUND"
    assert httpx.post(stack.web + GET_CATALOG, json={}).status_code == 401


def test_grpc_web(stack, designer):
    catalog, trailers = grpc_web(stack, designer, GET_CATALOG, pb.GetCatalogRequest(name="catalogs/bottles"))
    assert pb.Catalog.FromString(catalog).design_count == 240
    assert b"grpc-status: 0" in trailers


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


def test_grpc_web_carries_a_stream(stack, designer):
    design = designer.find_design("bottles", "bottle-0001").name
    *parts, trailers = grpc_web(stack, designer, DOWNLOAD, pb.DownloadDesignRequest(name=design))
    assert b"".join(pb.DownloadDesignResponse.FromString(part).data for part in parts) == designer.download(design)
    assert b"grpc-status: 0" in trailers
    steps = itertools.islice(
        grpc_web(stack, designer, WANDER, WanderRequest(catalog="catalogs/bottles", seconds=0.1)), 3
    )
    assert [WanderStep.FromString(step).number for step in steps] == [0, 1, 2]
