import time

import httpx
import jwt

from tests.stacks.base import refusal


def test_a_revoked_key_and_its_tokens_stop_at_once(stack, client):
    key = client.create_key("designer", label="laptop")
    holder = stack.client(key.api_key)
    browser = stack.client(holder.browser_token("u1").token)
    assert browser.whoami().user == "u1"
    assert [(k.label, k.api_key) for k in client.list_keys()] == [("from the operator", ""), ("laptop", "")]

    client.revoke_key(key.name)

    assert refusal(holder.whoami) == refusal(browser.whoami) == "BAD_CREDENTIAL"
    assert refusal(client.revoke_key, client.whoami().key) == "KEY_IN_USE"


def test_nobody_can_grant_more_than_they_have(stack, client):
    kiosk = stack.client(client.create_key("read-only").api_key)
    browser = stack.client(client.browser_token("u1", "designer").token)
    assert refusal(client.create_key, "operator") == "ROLE_TOO_LOW"
    assert refusal(client.browser_token, "u1", "admin") == "ROLE_TOO_LOW"
    assert refusal(kiosk.browser_token, "u1", "visitor") == "ROLE_TOO_LOW"
    assert refusal(browser.browser_token, "u2") == "KEY_NEEDED"
    assert refusal(stack.client(client.browser_token("u1").token).create_catalog, "x") == "ROLE_TOO_LOW"


def test_a_token_expires_and_cannot_be_altered(stack, client):
    token = client.browser_token("u1", seconds=1).token
    claims = jwt.decode(token, options={"verify_signature": False}) | {"exp": time.time() + 60}
    for forged in (jwt.encode(claims, "a guess " * 8), jwt.encode(claims, None, "none")):
        assert refusal(stack.client(forged).whoami) == "BAD_CREDENTIAL"
    time.sleep(1.1)
    assert refusal(stack.client(token).whoami) == "TOKEN_EXPIRED"
    assert refusal(client.browser_token, "u1", seconds=25 * 3600) == "OUT_OF_RANGE"


def test_an_end_user_sees_only_their_own_sessions(stack, designer):
    first, second = (stack.client(designer.browser_token(user).token) for user in ("first", "second"))
    session = first.start_session("bottles", owner="second")
    assert [found.name for found in first.list_sessions()] == [session.name]
    assert list(second.list_sessions()) == list(second.list_sessions("bottles")) == []
    assert refusal(second.get_session, session.name) == "SESSION_NOT_FOUND"
    assert designer.get_session(session.name).state.owner == "first"


def test_an_operator_can_let_a_tenant_back_in(stack, client):
    tenant = client.whoami().tenant
    operator = stack.client()
    assert tenant in [found.name for found in operator.list_tenants()]
    assert stack.client(operator.create_tenant_key(tenant).api_key).whoami().tenant == tenant
    assert refusal(operator.create_tenant, tenant.removeprefix("tenants/")) == "TENANT_EXISTS"


def test_an_image_needs_its_own_signed_url(designer):
    first, second = (design.image for design in list(designer.list_designs("bottles"))[:2])
    served = httpx.get(first.small_url)
    assert (served.status_code, served.headers["content-type"]) == (200, "image/jpeg")
    assert "max-age" in served.headers["cache-control"]
    for url in (
        first.small_url.partition("?")[0],
        first.small_url.replace(first.sha256, second.sha256),
        first.small_url.replace("small.jpeg", "original.jpeg"),
        first.small_url.replace("expires=", "expires=9"),
        first.small_url + "é",
    ):
        assert httpx.get(url).status_code == 403
