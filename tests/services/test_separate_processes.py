"""Each service in a process of its own, with a real Redis."""

import re
import shlex
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import grpc
import pytest
import yaml

from barsmith import BarsmithError
from barsmith.v1 import icon_pb2
from barsmith_services.access import load_token
from barsmith_services.icon_service import IconService
from barsmith_services.transport.dispatcher import Dispatcher
from barsmith_services.transport.grpc_server import GrpcServer
from drawings import draw_icon, encode
from processes import eventually, free_port, run_cli, running, running_redis

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]


def answers(client, page):
    return [
        client.complete("back title", page),
        client.generate(page),
        client.search("menu title search", page),
        client.recommend(page),
        client.classify_icons([encode(draw_icon("menu"))]),
    ]


def test_the_compose_files_commands_give_the_answers_of_one_process(tmp_path, client):
    ports = {port: str(free_port()) for port in re.findall(r"87\d\d", str(COMPOSE))}
    with ExitStack() as stack:
        _, redis, redis_url = stack.enter_context(running_redis())

        def here(command):
            command = re.sub(
                r"0\.0\.0\.0|\w+(?=:87)", "127.0.0.1", command.replace("127.0.0.1", "x")
            )
            command = re.sub(r"87\d\d", lambda port: ports[port[0]], command)
            return shlex.split(command.replace("redis://redis:6379", redis_url))

        for name in ("icon", "sequence", "pattern", "gateway"):
            server = stack.enter_context(running(tmp_path, *here(COMPOSE[name]["command"])))
            check = here(" ".join(COMPOSE[name]["healthcheck"]["test"][2:]))
            assert run_cli(tmp_path, *check).returncode == 0

        assert answers(server.client(), "Edit a note") == answers(client, "Edit a note")
        assert len(redis.keys("barsmith:*")) == 2  # the page and the structure


def test_a_service_needs_the_token_too(tmp_path):
    with running(tmp_path, "service", "icon") as icon, grpc.insecure_channel(icon.grpc) as channel:
        with pytest.raises(grpc.RpcError) as raised:
            channel.unary_unary("/barsmith.v1.IconService/ClassifyIcons")(b"")
        assert raised.value.code() == grpc.StatusCode.UNAUTHENTICATED


def test_redis_is_read_and_cannot_change_an_answer(tmp_path, client):
    with running_redis() as (process, redis, url):

        def ask_a_new_server(*pages):
            with running(tmp_path, "serve", "--redis-url", url) as server:
                for page in pages:
                    assert answers(server.client(), page) == answers(client, page)

        ask_a_new_server("Inbox")
        hits = redis.info()["keyspace_hits"]
        ask_a_new_server("Inbox")
        assert redis.info()["keyspace_hits"] == hits + 2

        for key in redis.scan_iter():
            redis.setrange(key, 100, b"garbage")
        ask_a_new_server("Inbox")
        process.send_signal(signal.SIGSTOP)
        ask_a_new_server("Inbox", "Albums")
        process.kill()
        ask_a_new_server("Inbox")


def test_a_dead_service_is_reported_and_used_again_when_it_returns(tmp_path):
    port = free_port()
    with running(tmp_path, "serve", "--pattern-service", f"127.0.0.1:{port}") as gateway:
        client = gateway.client()
        reply = client.complete("back title")
        assert reply.suggestions
        assert reply.left_out == ["There is no evidence: PatternService cannot be reached."]
        with pytest.raises(BarsmithError, match="PatternService") as raised:
            client.search("back title")
        assert raised.value.code == grpc.StatusCode.UNAVAILABLE

        with running(tmp_path, "service", "pattern", "--grpc-port", port):
            eventually(lambda: not client.complete("back title").left_out)
            assert client.search("back title").matches


class HeldIcons:
    """An icon service that notes its deadline, and answers only when it is let go."""

    DESCRIPTOR = IconService.DESCRIPTOR

    def __init__(self):
        self.seconds = []
        self.release = threading.Event()

    def ClassifyIcons(self, request, deadline):
        self.seconds.append(deadline.remaining())
        self.release.wait(60)
        return icon_pb2.ClassifyIconsResponse(icons=[icon_pb2.ClassifiedIcon()])

    ReadBars = None


@pytest.fixture
def held(tmp_path):
    icons = HeldIcons()
    inner = GrpcServer(Dispatcher(icons, load_token(tmp_path)), "127.0.0.1", 0)
    with running(tmp_path, "serve", "--icon-service", f"127.0.0.1:{inner.port}") as gateway:
        yield icons, gateway
    icons.release.set()
    inner.stop(0)


def test_deadlines_are_passed_on(held):
    icons, gateway = held
    with pytest.raises(BarsmithError) as raised:
        gateway.client(timeout=1.5).classify_icons([b"x"])
    assert raised.value.code == grpc.StatusCode.DEADLINE_EXCEEDED
    headers = dict(gateway.metadata) | {"connect-timeout-ms": "1500"}
    assert gateway.post("ClassifyIcons", {}, headers=headers).json()["code"] == "deadline_exceeded"
    assert len(icons.seconds) == 2
    assert max(icons.seconds) < 2


def test_sigterm_finishes_the_calls_in_flight(held):
    icons, gateway = held
    with ThreadPoolExecutor() as pool:
        over_grpc = pool.submit(gateway.client().classify_icons, [b"x"])
        over_http = pool.submit(gateway.post, "ClassifyIcons", {})
        eventually(lambda: len(icons.seconds) == 2)
        gateway.process.terminate()
        eventually(lambda: not (gateway.data_dir / "address").exists())
        icons.release.set()
        assert over_grpc.result().icons
        assert over_http.result().json()["icons"]
    assert gateway.process.wait(30) == 0
