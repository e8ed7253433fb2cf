"""Real Barsmith, Redis and PostgreSQL processes on loopback."""

import itertools
import os
import pty
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
import redis
import trustme

from barsmith import Client

BARSMITH = [sys.executable, "-m", "barsmith_cli"]
# Below those that the system hands out, and apart for each worker, so none is taken before its use.
_PORTS = itertools.count(20_000 + 1000 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]))


def environment(**extra):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("BARSMITH_")}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process would compile the source anew
    return inherited | {name: str(value) for name, value in extra.items()}


def run_cli(data_dir, *arguments, cwd=None, **variables):
    return subprocess.run(
        [*BARSMITH, *map(str, arguments)],
        env=environment(BARSMITH_DATA_DIR=data_dir, **variables),
        capture_output=True,
        text=True,
        timeout=300,
        cwd=cwd,
    )


def program(name, *other_folders):
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, other_folders)]))
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def free_port():
    return next(port for port in _PORTS if not _listens(port))


def certificates(folder, name="127.0.0.1"):
    """A new authority's files for this name, as the variables that switch TLS on."""
    authority = trustme.CA()
    issued = authority.issue_cert(name)
    folder.mkdir(exist_ok=True)
    authority.cert_pem.write_to_path(folder / "ca.crt")
    issued.cert_chain_pems[0].write_to_path(folder / "tls.crt")
    issued.private_key_pem.write_to_path(folder / "tls.key")
    files = {"CA": "ca.crt", "CERT": "tls.crt", "KEY": "tls.key"}
    return {f"BARSMITH_TLS_{kind}": folder / file for kind, file in files.items()}


def eventually(condition, seconds=30):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "the condition never held"
        time.sleep(0.05)
    return result


@dataclass
class Server:
    process: subprocess.Popen
    data_dir: Path
    grpc: str
    http: str | None
    said: str
    metrics: str | None
    given_token: str | None
    tls_ca: Path | None

    @property
    def token(self):
        return self.given_token or (self.data_dir / "token").read_text().strip()

    @property
    def metadata(self):
        return [("authorization", f"Bearer {self.token}")]

    @property
    def trust(self):
        # Given no context, httpx loads every public authority for each request.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if self.tls_ca:
            context.load_verify_locations(self.tls_ca)
        return context

    def client(self, **options):
        return Client(self.grpc, token=self.token, tls_ca=self.tls_ca, **options)

    def scrape(self):
        return (
            httpx.get(self.metrics, headers=dict(self.metadata), trust_env=False, verify=self.trust)
            .raise_for_status()
            .text
        )

    def post(self, method, body=None, headers=None):
        headers = dict(self.metadata) if headers is None else headers
        url = f"{self.http}/barsmith.v1.GatewayService/{method}"
        return httpx.post(
            url, json=body, trust_env=False, verify=self.trust, timeout=60, headers=headers
        )


@contextmanager
def starting(data_dir, *arguments, log=None, **variables):
    """Yields a function that waits for the server, so that several can start side by side.

    It writes to a terminal, or else everything to the file `log`.
    """
    defaults = {"BARSMITH_DATA_DIR": data_dir, "BARSMITH_PORT": 0, "BARSMITH_GRPC_PORT": 0}
    with ExitStack() as stack:
        if log:
            output = stack.enter_context(log.open("w"))
            reading = stack.enter_context(log.open("rb", buffering=0))
        else:
            reading, output = (stack.enter_context(open(end, "r+b", 0)) for end in pty.openpty())  # noqa: PTH123
            os.set_blocking(reading.fileno(), False)
        process = subprocess.Popen(
            [*BARSMITH, *map(str, arguments)],
            env=environment(**defaults | variables),
            stdout=output,
            stderr=output if log else None,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        said = bytearray()

        def address(name):
            found = re.search(rf'(?im)(?:^{name} +|"{name}": ")([^\s"]+)[\s"]', said.decode())
            return found and found[1]

        def is_ready():
            said.extend(reading.read(65536) or b"")
            assert process.poll() is None, f"the server exited before it was ready: {said}"
            return address("gRPC")

        def ready():
            eventually(is_ready, 120)
            return Server(
                process,
                data_dir,
                grpc=address("gRPC"),
                http=address("HTTP"),
                metrics=address("Metrics"),
                said=said.decode(),
                given_token=variables.get("BARSMITH_TOKEN"),
                tls_ca=variables.get("BARSMITH_TLS_CA"),
            )

        yield ready


@contextmanager
def running(data_dir, *arguments, **options):
    with starting(data_dir, *arguments, **options) as ready:
        yield ready()


@contextmanager
def running_redis(*arguments):
    port = free_port()
    where = ["--bind", "127.0.0.1", "--port", str(port)]
    command = [program("redis-server"), "--save", "", *arguments, *where]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: _listens(port))
            yield process, redis.Redis("127.0.0.1", port), f"redis://127.0.0.1:{port}"
        finally:
            process.kill()


@contextmanager
def running_postgres():
    """Yields the URL of an empty database on a server of its own."""
    # Debian keeps the server's programs off the PATH, and they refuse to run as root.
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb, postgres, is_ready = (
        program(n, *folders) for n in ("initdb", "postgres", "pg_isready")
    )
    user = "nobody" if os.geteuid() == 0 else None
    port = str(free_port())
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        quietly = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        settings = ["--username=barsmith", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        subprocess.run([initdb, "--no-sync", *settings, folder], check=True, **quietly)
        where = ["-h", "127.0.0.1", "-p", port]
        command = [postgres, "-D", folder, *where, "-k", "", "-F", "--log_min_messages=panic"]
        with subprocess.Popen(command, **quietly) as process:
            try:
                eventually(lambda: subprocess.run([is_ready, *where], **quietly).returncode == 0)
                yield f"postgresql://barsmith@127.0.0.1:{port}/postgres"
            finally:
                process.send_signal(signal.SIGQUIT)  # ends its children too, as a kill would not


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
