import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pythonjsonlogger.json import JsonFormatter

from barsmith_services.transport.dispatcher import Call

_log = logging.getLogger("barsmith_services.calls")


def write_json() -> None:
    """One object on each line, for the libraries' messages and warnings too."""
    handler = logging.StreamHandler()
    names = {"levelname": "level", "name": "logger"}
    handler.setFormatter(JsonFormatter([*names, "message"], rename_fields=names, timestamp="time"))
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)


@contextmanager
def logged(call: Call) -> Iterator[None]:
    start = time.perf_counter()
    yield
    milliseconds = round((time.perf_counter() - start) * 1000, 2)
    facts = {"method": call.method, "code": call.code.name, "ms": milliseconds}
    if parent := dict(call.deadline.trace_headers).get("traceparent"):
        _, facts["trace_id"], facts["span_id"], _ = parent.split("-")
    _log.info("%s %s in %s ms", call.method, call.code.name, milliseconds, extra=facts)
