"""The endless walk, over native gRPC and Connect."""

import itertools
from contextlib import closing

import httpx
import pytest

from tests.stacks.base import eventually, refusal
from tests.stacks.streams import connect_walk

TENANTS_STREAMS = 100


def walked(walk, count):
    with closing(walk):
        return list(itertools.islice(walk, count))


def names(steps):
    return [step.design.name for step in steps]


def test_a_kiosk_walks_without_repeats_and_resumes_where_it_was(stack, designer):
    with stack.client(designer.create_key("read-only").api_key) as kiosk:
        steps = walked(kiosk.wander("bottles", seconds=0.1, seed=1), 15)
        resumed = walked(kiosk.wander("bottles", seconds=0.1, resume_token=steps[4].resume_token), 4)
        assert len(kiosk.path(*names(steps[:2]))) == 8 and kiosk.search("bottles", colors="red")
    assert len(set(names(steps))) == 15
    assert [step.HasField("hop") for step in steps] == [False] + 14 * [True]
    assert (names(resumed), resumed[0].number) == (names(steps[5:9]), 5)


def test_a_walk_leaves_out_what_is_withheld_or_banned_on_the_way(client, photos):
    client.ingest(photos(range(16)), "few")
    here, following, after = walked(client.wander("few", seconds=0.1, seed=1), 3)
    client.ban(*names([here, following]))
    client.withhold(after.design.name)
    onward = names(walked(client.wander("few", seconds=0.1, resume_token=here.resume_token), 10))
    assert onward[0] != following.design.name and after.design.name not in onward


def test_errors_arrive_with_their_reasons(stack, designer):
    assert refusal(next, designer.wander("bottles", resume_token="nonsense")) == "BAD_RESUME_TOKEN"
    assert refusal(next, designer.wander("bottles", seconds=0.001)) == "OUT_OF_RANGE"
    with connect_walk(stack, designer.api_key, catalog="catalogs/nope") as messages:
        error = next(messages)["error"]
    assert error["code"] == "not_found" and error["details"]


def test_a_revoked_key_ends_its_walks(stack, designer):
    key = designer.create_key("read-only")
    with stack.client(key.api_key) as kiosk, connect_walk(stack, key.api_key) as messages:
        walk = kiosk.wander("bottles", seconds=0.1)
        assert next(walk).design.name and next(messages)["design"]
        designer.revoke_key(key.name)
        assert refusal(walked, walk, 200) == "BAD_CREDENTIAL"
        assert list(itertools.islice(messages, 200))[-1]["error"]["code"] == "unauthenticated"


@pytest.mark.parametrize("protocol", ["grpc", "connect"])
def test_hanging_up_frees_the_place(laptop_stack, photos, protocol):
    def has_a_step():
        if protocol == "grpc":
            return walked(client.wander("bottles", seconds=600), 1)
        with connect_walk(laptop_stack, client.api_key, http, seconds=600) as messages:
            return "design" in next(messages)

    with laptop_stack.new_tenant() as client, httpx.Client() as http:
        client.ingest(photos(range(2)), "bottles")
        for _ in range(TENANTS_STREAMS + 5):
            assert eventually(has_a_step, 10)
