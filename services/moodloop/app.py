"""Wires the services together. Each is imported only by a process that hosts it."""

import importlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

from moodloop.runtime import api
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import check_format
from moodloop.runtime.serving import Service, serving
from moodloop.runtime.times import MINUTE


def _tenants(runtime: Runtime) -> Service:
    from moodloop.tenants.keys import install_operator_key
    from moodloop.tenants.operations_servicer import OperationsServicer
    from moodloop.tenants.servicer import TenantServicer

    if key := runtime.settings.operator_key:
        install_operator_key(runtime.db, key.get_secret_value())
    return Service(
        {api.TENANTS: TenantServicer(runtime), api.OPERATIONS: OperationsServicer(runtime.operations)}
    )


def _catalog(runtime: Runtime) -> Service:
    from moodloop.catalog.servicer import CatalogServicer
    from moodloop.catalog.tasks import look_for_old_uploads

    return Service(
        {api.CATALOG: CatalogServicer(runtime)}, {partial(look_for_old_uploads, runtime): 10 * MINUTE}
    )


def _embedding(runtime: Runtime) -> Service:
    from moodloop.embedding.servicer import EmbeddingServicer
    from moodloop.embedding.tasks import look_for_outdated_vectors

    return Service(
        {api.EMBEDDING: EmbeddingServicer(runtime)}, {partial(look_for_outdated_vectors, runtime): 15}
    )


def _preference(runtime: Runtime) -> Service:
    from moodloop.preference.servicer import PreferenceServicer

    return Service({api.PREFERENCE: PreferenceServicer(runtime)})


_SERVICES: dict[str, Callable[[Runtime], Service]] = {
    "tenants": _tenants,
    "catalog": _catalog,
    "embedding": _embedding,
    "preference": _preference,
}
SERVICES = ("gateway", *_SERVICES)
_WITH_TASKS = ("catalog", "embedding", "preference")


@contextmanager
def hosting(runtime: Runtime, names: Collection[str], drain_seconds: int = 20) -> Iterator[None]:
    """Host these services until the block ends."""
    check_format(runtime.db)
    with ExitStack() as stack:
        addresses: dict[str, str] = {}
        if hosted := [name for name in _SERVICES if name in names]:
            port = stack.enter_context(
                serving(runtime, [_SERVICES[name](runtime) for name in hosted], drain_seconds)
            )
            addresses |= dict.fromkeys(hosted, f"127.0.0.1:{port}")
        if "gateway" in names:
            from moodloop.gateway.server import gateway

            stack.enter_context(gateway(runtime, addresses, drain_seconds))
        yield


def work(runtime: Runtime, queues: Sequence[str]) -> None:
    from moodloop.runtime.worker import run_worker

    check_format(runtime.db)
    modules = {name: importlib.import_module(f"moodloop.{name}.tasks") for name in _WITH_TASKS}
    tasks = {f"{name}.{task.__name__}": task for name, module in modules.items() for task in module.TASKS}
    run_worker(runtime, tasks, queues)
