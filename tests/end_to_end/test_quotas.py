import json
import time

import pytest

from moodloop import MoodloopError
from moodloop.v1 import catalog_pb2 as pb
from tests.stacks.base import eventually, refusal


@pytest.fixture
def limit(stack, client):
    tenant = client.whoami().tenant
    return lambda quota, value: stack.client().set_quota(tenant, quota, value)


def exhausted(quota, call, *arguments):
    with pytest.raises(MoodloopError) as raised:
        call(*arguments)
    assert raised.value.code == "RESOURCE_EXHAUSTED"
    assert f"The {quota} quota" in str(raised.value) and "Retry" in str(raised.value)
    assert raised.value.retry_seconds > 0
    return raised.value


def test_usage_follows_what_the_tenant_has(stack, client, photos):
    folder = photos(range(5))
    design = client.ingest(folder, "a").files[0].design
    client.ingest(folder, "b")
    client.delete_design(design)

    used = json.loads(stack.cli("tenant", "usage", "--json", key=client.api_key).stdout)

    assert used["designs"] == {"used": 9, "limit": 2_000_000}
    assert used["bytes"]["used"] == sum(path.stat().st_size for path in folder.iterdir())
    assert used["operations"]["used"] == 0 < used["compute_minutes"]["used"]
    client.delete_catalog("b")
    eventually(lambda: client.usage()["designs"].used == 4)


def test_calls_past_the_rate_are_refused_until_the_time_given(stack, client, designer, limit):
    limit("request_rate", 2)
    error = exhausted("request_rate", lambda: [client.whoami() for _ in range(100)])
    assert designer.whoami().tenant
    time.sleep(error.retry_seconds)
    assert client.whoami().tenant


def test_an_ingest_keeps_to_a_low_rate(client, photos, limit):
    limit("request_rate", 2)
    assert client.ingest(photos(range(3)), "spring").counts == {"added": 3}


def test_an_ingest_past_the_designs_quota_adds_nothing(stack, client, photos, limit):
    assert stack.cli("tenant", "quota", client.whoami().tenant, "designs", 3).returncode == 0
    client.ingest(photos(range(3)), "spring")
    exhausted("designs", client.ingest, photos([3, 4]), "spring")
    exhausted("designs", client.create_design, "spring", photos([]) / "3.jpg")
    assert client.get_catalog("spring").design_count == 3
    limit("designs", None)
    assert client.ingest(photos([]), "spring").counts == {"added": 2, "duplicate": 3}


def test_an_upload_past_the_bytes_quota_is_not_kept(client, photos, limit):
    limit("bytes", 1000)
    exhausted("bytes", client.ingest, photos([0]), "spring")
    assert client.usage()["bytes"].used == 0


def test_only_so_many_operations_run_at_once(client, bottle_folder, limit):
    limit("operations", 1)
    waiting = client.call(client.catalogs.CreateIngest, pb.CreateIngestRequest(catalog="catalogs/other"))
    run = pb.RunIngestRequest(name=waiting.name)
    refusals = []

    def try_another(step, done, total):
        if step == "Describing" and done < total / 2 and not refusals:
            refusals.append(exhausted("operations", client.call, client.catalogs.RunIngest, run))

    client.ingest(bottle_folder, "spring", progress=try_another)
    assert refusals and client.call(client.catalogs.RunIngest, run).name


def test_no_work_starts_once_the_days_compute_is_used(client, photos, limit):
    client.ingest(photos([0]), "spring")
    limit("compute_minutes", 0)
    assert exhausted("compute_minutes", client.ingest, photos([1]), "spring").retry_seconds <= 24 * 3600
    assert len(client.start_session("spring").propose()) == 1


def test_a_quota_that_does_not_exist_is_named(limit):
    assert refusal(limit, "gpus", 1) == "UNKNOWN_QUOTA"


def test_a_small_ingest_does_not_wait_for_another_tenants_large_one(stack, client, photos, tmp_path):
    (large := tmp_path / "large").mkdir()
    image = (photos([0]) / "0.jpg").read_bytes()
    for number in range(3000):
        (large / f"{number}.jpg").write_bytes(image + str(number).encode())
    small, other = photos(range(10)), stack.new_tenant()

    def ingest_the_small_one(step, done, _):
        if step == "Describing" and done:
            assert other.ingest(small, "small").counts == {"added": 10}
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        client.ingest(large, "large", progress=ingest_the_small_one)
    assert client.get_catalog("large").design_count < 1500
    assert client.usage()["operations"].used == 0
