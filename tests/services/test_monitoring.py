"""Metrics, logs and traces of a gateway and its services, with a collector on loopback."""

import json
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import grpc
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from barsmith import BarsmithError, Client, DesignFile, Element
from barsmith.v1.sequence_pb2 import EmbedRequest
from barsmith_services.calls import CallError, Deadline
from barsmith_services.sequence_service import SequenceService
from barsmith_services.transport.remote import remote
from designs import COMPOSE
from load import Held
from processes import run_cli, running_postgres, running_redis, starting

TRACE, CALLER = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
COMPLETE = "barsmith.v1.GatewayService/Complete"


@contextmanager
def collector():
    """Yields its URL, and the OTLP requests that it has had."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            assert self.path == "/v1/traces"
            received.append(self.rfile.read(int(self.headers["content-length"])))
            self.send_response_only(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", received
        server.shutdown()


@pytest.fixture(scope="module")
def day(tmp_path_factory, encoder):
    """All that is reported of some good and bad calls. Whatever is private says "hush"."""
    folder = tmp_path_factory.mktemp("monitored")
    with ExitStack() as stack:
        endpoint, traces = stack.enter_context(collector())
        _, _, redis_url = stack.enter_context(running_redis("--requirepass", "right"))
        database = stack.enter_context(ExitStack())
        database_url = database.enter_context(running_postgres())
        settings = {
            "BARSMITH_TOKEN": "hush-token",
            "BARSMITH_DATABASE_URL": database_url.replace("@", ":hush-password@"),
            "BARSMITH_REDIS_URL": redis_url.replace("//", "//:hush-wrong@"),
            "BARSMITH_OTLP_ENDPOINT": endpoint,
            "BARSMITH_METRICS_PORT": 0,
            "BARSMITH_LOG_FORMAT": "json",
            "BARSMITH_LOG_CALLS": 1,
        }

        def start(*command):
            log = folder / f"{command[1]}.log"
            return stack.enter_context(starting(folder, *command, log=log, **settings))

        waits = [start("service", "sequence"), start("service", "pattern")]
        sequences, patterns = (ready() for ready in waits)
        apart = ("--sequence-service", sequences.grpc, "--pattern-service", patterns.grpc)
        gateway = start("serve", *apart, "--log-calls")()
        client = gateway.client()

        headers = dict(gateway.metadata) | {"traceparent": f"00-{TRACE}-{CALLER}-01"}
        assert gateway.post("Complete", {"context": {"text": "hush page"}}, headers).is_success
        client.complete(["back", Element(token="title", text="hush title")])
        design = DesignFile(
            name="hush.kt", content=COMPOSE.replace("Text(", 'Text("hush") + (').encode()
        )
        assert client.import_design(design, "hush app").bar_count
        assert gateway.post("Complete", {"limit": "hush"}).status_code == 400
        database.close()
        for failing in (
            lambda: client.complete("hush"),
            lambda: client.read(DesignFile(name="hush", content=b"<hush")),
            lambda: Client(gateway.grpc, token="hush-guess").list_tokens(),
        ):
            with pytest.raises(BarsmithError):
                failing()
        with suppress(BarsmithError):
            client.remove_designs(app="hush app")

        servers = (gateway, sequences, patterns)
        metrics = [server.scrape() for server in servers]
        for server in servers:
            server.process.terminate()
        assert [server.process.wait(60) for server in servers] == [0, 0, 0]
    logs = [line for log in folder.glob("*.log") for line in log.read_text().splitlines()]
    return SimpleNamespace(metrics=metrics, logs=logs, traces=traces)


def test_a_trace_follows_a_call_across_the_services(day):
    spans = {
        span.name: (process.resource, span)
        for request in map(ExportTraceServiceRequest.FromString, day.traces)
        for process in request.resource_spans
        for scope in process.scope_spans
        for span in scope.spans
        if span.trace_id.hex() == TRACE
    }
    _, root = spans[COMPLETE]
    assert root.parent_span_id.hex() == CALLER
    for name, method in (
        ("sequence", "SequenceService/Predict"),
        ("pattern", "PatternService/FindEvidence"),
    ):
        resource, span = spans[f"barsmith.v1.{method}"]
        assert span.parent_span_id == root.span_id
        assert f"barsmith-{name}" in [each.value.string_value for each in resource.attributes]


def test_the_log_is_json_and_names_each_calls_trace(day):
    lines = [json.loads(line) for line in day.logs]
    traced = [line for line in lines if line.get("trace_id") == TRACE]
    assert {"Complete", "Predict", "FindEvidence"} <= {
        t["method"].partition("/")[2] for t in traced
    }
    assert all(line["code"] == "OK" and line["ms"] > 0 and line["time"] for line in traced)
    assert any(line.get("level") == "WARNING" and "Redis" in line["message"] for line in lines)


def test_metrics_count_calls_by_method_and_status(day):
    counts = {
        sample.labels["code"]: sample.value
        for family in text_string_to_metric_families(day.metrics[0])
        for sample in family.samples
        if sample.name == "barsmith_call_seconds_count" and sample.labels["method"] == COMPLETE
    }
    assert counts == {"OK": 2, "INVALID_ARGUMENT": 2}


def test_tokens_passwords_and_designs_are_reported_nowhere(day):
    assert day.logs and day.metrics and day.traces
    assert not [text for text in (*day.logs, *day.metrics) if "hush" in text.lower()]
    assert b"hush" not in b"".join(day.traces).lower()


def test_a_crash_is_logged_without_what_it_quotes(caplog):
    crashing = Held(SequenceService, failure=KeyError("hush"))
    with crashing.serving("token") as address, pytest.raises(CallError, match="log") as raised:
        remote(SequenceService, address, "token", None).Embed(EmbedRequest(), Deadline())
    assert raised.value.code == grpc.StatusCode.INTERNAL
    assert "Embed failed with KeyError" in caplog.text
    assert "load.py" in caplog.text
    assert "hush" not in caplog.text


def test_the_token_is_shown_to_a_terminal_and_not_to_a_log(server, tmp_path):
    assert server.token in server.said
    with starting(tmp_path, "serve", log=tmp_path / "log") as ready:
        assert ready().token not in (tmp_path / "log").read_text()


def test_a_mistyped_url_is_not_repeated(tmp_path):
    result = run_cli(tmp_path, "service", "sequence", "--redis-url", "redis://:hush/@127.0.0.1")
    assert result.stderr == "barsmith: --redis-url must be like redis://HOST:6379\n"


def test_monitoring_that_is_off_is_not_even_imported():
    script = "import sys, barsmith_cli.main, barsmith_services.running; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"opentelemetry.sdk", "prometheus_client", "pythonjsonlogger", "uvicorn"}.isdisjoint(
        loaded
    )
