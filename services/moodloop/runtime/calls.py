"""One log line, one span and one measurement for each call, at the gateway and in a service."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import structlog
from google.protobuf.descriptor import MethodDescriptor
from opentelemetry.trace import SpanKind
from prometheus_client import Histogram

from moodloop.runtime import tracing
from moodloop.runtime.status import Refusal, explain, to_status


@contextmanager
def observed(method: MethodDescriptor, headers: Mapping[str, str], seconds: Histogram) -> Iterator[None]:
    """Also turn whatever the block raises into a Refusal."""
    started, code = time.perf_counter(), "CANCELLED"
    with tracing.continuing(f"{method.containing_service.full_name}/{method.name}", SpanKind.SERVER, headers):
        try:
            yield
            code = "OK"
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else Refusal(to_status(explain(error)))
            code = refusal.code.name
            tracing.mark_failed(code)
            raise refusal from None
        finally:
            elapsed = time.perf_counter() - started
            seconds.labels(method.name, code).observe(elapsed)
            structlog.get_logger().info("call", method=method.name, code=code, seconds=round(elapsed, 4))
