"""Follows a request through gRPC, Celery and Triton: in traces, and by its id in the logs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import structlog
from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from moodloop.runtime.names import new_id

REQUEST_ID = "x-request-id"

_PROPAGATOR = TraceContextTextMapPropagator()
_TRACER = trace.get_tracer("moodloop")


def export_traces(endpoint: str, process: str) -> None:
    """Send spans to a collector over OTLP/HTTP. Unless this is called, no span is even recorded."""
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(resource=Resource.create({"service.name": f"moodloop-{process}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(f"{endpoint.rstrip('/')}/v1/traces")))
    trace.set_tracer_provider(provider)


@contextmanager
def continuing(name: str, kind: trace.SpanKind, headers: Mapping[str, str]) -> Iterator[None]:
    """Take up the request that these headers belong to, or begin one."""
    given = headers.get(REQUEST_ID, "")
    request = given if 0 < len(given) <= 128 and given.isascii() and given.isprintable() else new_id()
    with span(name, kind, _PROPAGATOR.extract(headers)) as current:
        note(request=request)
        if current.is_recording():
            structlog.contextvars.bind_contextvars(trace=f"{current.get_span_context().trace_id:032x}")
        try:
            yield
        finally:
            structlog.contextvars.clear_contextvars()


@contextmanager
def span(name: str, kind: trace.SpanKind, parent: Context | None = None) -> Iterator[trace.Span]:
    # An exception's text can hold a tenant's data, which a collector has no business with.
    with _TRACER.start_as_current_span(
        name, parent, kind, record_exception=False, set_status_on_exception=False
    ) as current:
        yield current


def note(**facts: str) -> None:
    """Add facts to the current span, and to every line that is logged for the rest of the request."""
    structlog.contextvars.bind_contextvars(**facts)
    trace.get_current_span().set_attributes({f"moodloop.{name}": value for name, value in facts.items()})


def mark_failed(cause: str) -> None:
    trace.get_current_span().set_status(trace.StatusCode.ERROR, cause)


def onward_headers() -> dict[str, str]:
    request = structlog.contextvars.get_contextvars().get("request")
    headers = {REQUEST_ID: request} if request else {}
    _PROPAGATOR.inject(headers)
    headers.pop("tracestate", None)
    return headers
