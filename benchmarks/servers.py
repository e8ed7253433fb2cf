"""Real server processes on loopback."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.interfaces import TOKEN

BARSMITH = (sys.executable, "-m", "barsmith_cli")
SERVICES = ("icon", "sequence", "pattern", "tag")


@dataclass(frozen=True)
class Server:
    process: psutil.Process
    data_dir: Path
    grpc: str
    http: str
    seconds_to_start: float


def environment(data_dir: Path) -> dict[str, str]:
    settings = {"TOKEN": TOKEN, "DATA_DIR": data_dir, "PORT": 0, "GRPC_PORT": 0, "RATE_LIMIT": 0}
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("BARSMITH_")}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled already
    return inherited | {f"BARSMITH_{name}": str(value) for name, value in settings.items()}


@contextmanager
def running(module: str, *arguments: str, data_dir: Path | None = None) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, start = data_dir or Path(scratch), time.perf_counter()
        command = [sys.executable, "-m", module, *arguments]
        with subprocess.Popen(
            command, env=environment(folder), stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                assert process.stdout
                addresses = {"HTTP": ""}
                while "gRPC" not in addresses:
                    line = process.stdout.readline()
                    assert line, f"{module} did not start"
                    addresses |= re.findall(r"^(\w+) +(?:http://)?(\S+)", line)
                yield Server(
                    psutil.Process(process.pid),
                    folder,
                    addresses["gRPC"],
                    addresses["HTTP"],
                    time.perf_counter() - start,
                )
            finally:
                process.kill()


@contextmanager
def separate_processes() -> Iterator[dict[str, Server]]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        services = {
            name: stack.enter_context(running("barsmith_cli", "service", name, data_dir=folder))
            for name in SERVICES
        }
        addresses = (f"--{name}-service={service.grpc}" for name, service in services.items())
        yield {
            "gateway": stack.enter_context(running("barsmith_cli", "serve", *addresses))
        } | services
