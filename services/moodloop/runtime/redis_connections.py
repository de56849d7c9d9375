"""Reaches Redis by its URL, with TLS or through Sentinel, for our records and for Celery alike."""

import ssl
from typing import Any
from urllib.parse import quote

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

from moodloop.runtime.database import Database
from moodloop.runtime.settings import Settings

_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 5}


def connect(settings: Settings, *, text: bool = True) -> Database:
    host, port, account = _server(settings)
    # No retries here: a call fails fast, and the pool replaces dead connections by itself.
    options: dict[str, Any] = (
        account | _TIMEOUTS | {"decode_responses": text, "retry": Retry(NoBackoff(), 0), "max_connections": 1024}
    )
    if tls := _tls(settings):
        options |= tls | {"ssl": True}
    if not settings.redis_sentinels:
        return redis.Redis(host, port, **options)
    sentinels = [
        (name.strip("[]"), int(number)) for name, number in (found.rsplit(":", 1) for found in settings.redis_sentinels)
    ]
    return redis.Sentinel(sentinels, sentinel_kwargs=_sentinel_options(settings)).master_for(host, **options)


def broker_options(settings: Settings) -> dict[str, Any]:
    host, port, account = _server(settings)
    user = ":".join(quote(account.get(part) or "", safe="") for part in ("username", "password"))
    transport: dict[str, Any] = dict(_TIMEOUTS)
    if settings.redis_sentinels:
        url = ";".join(f"sentinel://{user}@{found}/{account['db']}" for found in settings.redis_sentinels)
        transport |= {"master_name": host, "sentinel_kwargs": _sentinel_options(settings)}
    else:
        url = f"redis://{user}@{f'[{host}]' if ':' in host else host}:{port}/{account['db']}"
    return {"broker_url": url, "broker_use_ssl": _tls(settings) or False, "broker_transport_options": transport}


def _server(settings: Settings) -> tuple[str, int, dict[str, Any]]:
    """With Sentinel, the host is the name of the primary."""
    url = settings.redis_url.get_secret_value()
    parts: dict[str, Any] = parse_url(url)
    password = settings.redis_password.get_secret_value() if settings.redis_password else parts.get("password")
    host = parts.get("host", "localhost")
    if settings.redis_sentinels:
        # URL parsers put the host in lowercase, and Sentinel's names have a case.
        start = url.lower().rindex(host)
        host = url[start : start + len(host)]
    return (
        host,
        parts.get("port", 6379),
        {"username": parts.get("username"), "password": password, "db": parts.get("db", 0)},
    )


def _tls(settings: Settings) -> dict[str, Any]:
    if not settings.redis_url.get_secret_value().startswith("rediss:"):
        return {}
    authority = str(settings.redis_ca_file) if settings.redis_ca_file else None
    return {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True, "ssl_ca_certs": authority}


def _sentinel_options(settings: Settings) -> dict[str, Any]:
    password = settings.redis_sentinel_password
    options = {
        "password": password and password.get_secret_value(),
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": 1,
    }
    return options | (tls | {"ssl": True} if (tls := _tls(settings)) else {})
