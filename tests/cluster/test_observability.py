import pytest
from prometheus_client.parser import text_string_to_metric_families

from moodloop.v1.tenants_pb2 import GetCallerRequest
from tests.stacks.base import eventually, refusal


@pytest.fixture
def stack(split_stack):
    return split_stack


def count(stack, process, name, **labels):
    samples = (sample for family in text_string_to_metric_families(stack.metrics(process)) for sample in family.samples)
    return sum(sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items())


def services_above_triton(stack, trace):
    """Return the services from one of Triton's spans up to the root."""
    spans = {span.span_id: (service, span) for service, span in stack.collector.spans if span.trace_id.hex() == trace}
    found = [pair for pair in spans.values() if pair[0] == "triton"][:1]
    while found and found[-1][1].parent_span_id in spans:
        found.append(spans[found[-1][1].parent_span_id])
    return list(dict.fromkeys(service for service, _ in found))


def test_one_trace_and_one_request_id_follow_an_ingest_through_grpc_celery_and_triton(stack, client, photos):
    # Exporters may drop spans on a busy machine, so one whole trace among three will do.
    for seed in range(3):
        client.ingest(photos([seed]), "spring")
    ingests = [line for line in stack.logs("gateway") if line.get("method") == "RunIngest"][-3:]
    chain = ["triton", "moodloop-worker", "moodloop-catalog", "moodloop-gateway"]

    started = eventually(lambda: [line for line in ingests if services_above_triton(stack, line["trace"]) == chain])[0]

    lines = [
        line
        for name in ("catalog", "worker-1", "worker-2")
        for line in stack.logs(name)
        if line.get("request") == started["request"]
    ]
    assert {line["tenant"] for line in lines} == {started["tenant"]}
    assert {line.get("task") for line in lines} == {
        None,
        "catalog.plan_ingest",
        "catalog.import_chunk",
        "embedding.refresh",
    }


def test_a_callers_own_request_id_is_logged_and_no_secret_is(stack, client):
    metadata = [("authorization", f"Bearer {client.api_key}"), ("x-request-id", 'mine "1"')]
    client.tenants.GetCaller(GetCallerRequest(), metadata=metadata)
    eventually(lambda: any(line.get("request") == 'mine "1"' for line in stack.logs("tenants")))
    logged = "".join(child.log.read_text() for child in stack.children.values())
    assert not [secret for secret in (client.api_key, stack.operator_key, "p@ss/word", "p%40ss") if secret in logged]


def test_metrics_count_calls_and_both_replicas_get_some(stack, client):
    replicas = ("preference-1", "preference-2")
    labels = {"method": "GetSession", "code": "NOT_FOUND"}
    at_gateway = count(stack, "gateway", "moodloop_gateway_seconds_count", **labels)
    before = [count(stack, name, "moodloop_rpc_seconds_count", **labels) for name in replicas]
    calls = 0

    def both_answered():
        nonlocal calls
        calls += refusal(client.get_session, "none") == "SESSION_NOT_FOUND"
        return all(
            count(stack, name, "moodloop_rpc_seconds_count", **labels) > n
            for name, n in zip(replicas, before, strict=True)
        )

    eventually(both_answered)
    assert count(stack, "gateway", "moodloop_gateway_seconds_count", **labels) == at_gateway + calls
    assert count(stack, "gateway", "moodloop_ready") == 1
