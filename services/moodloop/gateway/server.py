"""Runs the gateway's two ports on one event loop, in a thread of its own."""

import asyncio
import socket
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

import uvicorn

from moodloop.gateway.forwarder import Forwarder
from moodloop.gateway.native import native_server
from moodloop.gateway.web import web_application
from moodloop.runtime.context import Runtime
from moodloop.runtime.health import Health
from moodloop.runtime.listening import listen, port_in_use
from moodloop.runtime.tls import server_credentials


@contextmanager
def gateway(runtime: Runtime, addresses: Mapping[str, str], status: Health) -> Iterator[None]:
    """Serve until the block ends. `addresses` has each service's, by its name."""
    started: Future[tuple[uvicorn.Server, Forwarder]] = Future()

    def run() -> None:
        try:
            asyncio.run(_serve(runtime, addresses, status, started))
        except Exception as error:
            started.set_exception(error)

    thread = threading.Thread(target=run, name="gateway", daemon=True)
    thread.start()
    web, forwarder = started.result()
    try:
        yield
    finally:
        web.should_exit = forwarder.is_stopping = True
        thread.join()


async def _serve(
    runtime: Runtime, addresses: Mapping[str, str], status: Health, started: "Future[tuple[uvicorn.Server, Forwarder]]"
) -> None:
    settings = runtime.settings
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))
    forwarder = Forwarder(runtime, addresses)
    native = native_server(forwarder, status)
    tls = settings.public_tls_dir
    listen(native, settings.host, settings.port, server_credentials(tls, mutual=False) if tls else None)
    with _listening(settings.host, settings.http_port) as listener:
        config = uvicorn.Config(
            web_application(runtime, forwarder),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            server_header=False,
            ssl_certfile=tls and tls / "tls.crt",
            ssl_keyfile=tls and tls / "tls.key",
            # Longer than a load balancer keeps an idle connection, or it would send calls into closed ones.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=settings.drain_seconds,
        )
        web = uvicorn.Server(config)
        await native.start()
        started.set_result((web, forwarder))
        await web.serve([listener])
    await native.stop(settings.drain_seconds)
    await forwarder.close()


def _listening(host: str, port: int) -> socket.socket:
    is_v6 = ":" in host
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if is_v6 else socket.AF_INET, dualstack_ipv6=is_v6
        )
    except OSError as error:
        raise port_in_use(port, error) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
