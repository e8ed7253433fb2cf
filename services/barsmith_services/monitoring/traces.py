from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from grpc import StatusCode
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from barsmith_models.errors import InvalidInputError
from barsmith_services.transport.dispatcher import Call

_EXPORT_SECONDS = 3  # also how long a collector that is down can delay the exit
_SERVER_FAULTS = {StatusCode.DEADLINE_EXCEEDED, StatusCode.INTERNAL, StatusCode.UNAVAILABLE}
_PROPAGATOR = TraceContextTextMapPropagator()


class Traces:
    """A span for each call, sent in the background. The last are sent as the process exits."""

    def __init__(self, endpoint: str, process: str) -> None:
        if urlsplit(endpoint).scheme not in {"http", "https"}:
            raise InvalidInputError("--otlp-endpoint must be like http://HOST:4318")
        url = endpoint.rstrip("/").removesuffix("/v1/traces") + "/v1/traces"
        provider = TracerProvider(resource=Resource.create({"service.name": f"barsmith-{process}"}))
        provider.add_span_processor(
            BatchSpanProcessor(OTLPSpanExporter(url, timeout=_EXPORT_SECONDS))
        )
        self._tracer = provider.get_tracer("barsmith")

    @contextmanager
    def traced(self, call: Call) -> Iterator[None]:
        parent = _PROPAGATOR.extract(call.headers)
        with self._tracer.start_as_current_span(call.method, parent, trace.SpanKind.SERVER) as span:
            headers: dict[str, str] = {}
            _PROPAGATOR.inject(headers)
            call.deadline.trace_headers = tuple(headers.items())
            yield
            span.set_attributes(
                {"rpc.method": call.method, "rpc.response.status_code": call.code.name}
            )
            if call.code in _SERVER_FAULTS:
                span.set_status(trace.StatusCode.ERROR)
