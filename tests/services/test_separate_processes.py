"""Services and Redis in processes of their own, which die and freeze while calls go on."""

import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache

import grpc
import onnx
import pytest

from barsmith import BarsmithError, Client
from barsmith.v1 import library_pb2, pattern_pb2, sequence_pb2
from barsmith_models.onnx_model import SHIPPED
from barsmith_services.access import load_token
from barsmith_services.calls import CallError, Deadline
from barsmith_services.icon_service import IconService
from barsmith_services.pattern_service import PatternService
from barsmith_services.sequence_service import SequenceService
from barsmith_services.transport.remote import remote
from drawings import draw_icon, encode
from load import Held, answers, under_load
from processes import eventually, free_port, running, running_redis, starting

ICON = encode(draw_icon("menu"))


def test_redis_is_read_and_cannot_change_an_answer(tmp_path, client):
    @cache
    def expected(page):
        return client.search("menu title search", page)

    with (
        running_redis() as (process, redis, url),
        starting(tmp_path / "a", "serve", "--redis-url", url) as first,
        starting(tmp_path / "b", "serve", "--redis-url", url) as second,
    ):
        writer, reader = first().client(), second().client()
        assert answers(writer, "Inbox") == answers(client, "Inbox")
        hits = redis.info()["keyspace_hits"]
        assert answers(reader, "Inbox") == answers(client, "Inbox")
        assert redis.info()["keyspace_hits"] == hits + redis.dbsize() > hits

        damages = [
            lambda key: redis.setrange(key, 100, b"garbage"),
            lambda key: redis.set(key, b""),
            lambda key: redis.set(key, redis.get(min(set(redis.keys()) - {key}))),
            lambda key: redis.delete(key) and redis.rpush(key, "a list"),
        ]
        for number, damage in enumerate(damages):
            page, others = f"Album {number}", set(redis.keys())
            writer.search("menu title search", page)
            key = min(set(redis.keys()) - others)
            sound = redis.get(key)
            damage(key)
            assert reader.search("menu title search", page) == expected(page)
            assert redis.get(key) == sound

        def search_a_new_page(number):
            for asked in (writer, reader):
                page = f"Page {number}"
                assert asked.search("menu title search", page) == expected(page)

        with under_load(search_a_new_page) as wait_for:
            process.send_signal(signal.SIGSTOP)
            wait_for(20)
            process.send_signal(signal.SIGCONT)
            size = redis.dbsize()
            eventually(lambda: redis.dbsize() > size + 10)
            process.kill()
            wait_for(20)


def test_a_new_model_never_reads_an_old_models_embeddings(tmp_path):
    models = shutil.copytree(SHIPPED, tmp_path / "models")
    graph = onnx.load(models / "structures.onnx")
    graph.doc_string = "trained again"
    onnx.save(graph, models / "structures.onnx")
    with (
        running_redis() as (_, redis, url),
        starting(tmp_path, "service", "sequence", "--redis-url", url) as old,
        starting(tmp_path, "service", "sequence", "--redis-url", url, "--models", models) as new,
    ):
        for service in (old(), new()):
            sequences = remote(SequenceService, service.grpc, service.token, None)
            sequences.Embed(sequence_pb2.EmbedRequest(tokens=["menu", "title"]), Deadline())
        assert (redis.dbsize(), redis.info()["keyspace_hits"]) == (2, 0)


def test_a_dead_or_frozen_service_is_reported_and_used_again_when_it_returns(tmp_path):
    port = free_port()
    with running(tmp_path, "serve", "--pattern-service", f"127.0.0.1:{port}") as gateway:
        client = gateway.client()

        def is_missed():
            reply = client.complete("back title")
            assert reply.left_out == ["There is no evidence: PatternService cannot be reached."]
            with pytest.raises(BarsmithError, match="PatternService") as raised:
                client.search("back title")
            return raised.value.code == grpc.StatusCode.UNAVAILABLE

        def is_used():
            return not client.complete("back title").left_out and client.search("title").matches

        def ask_the_others(_):
            assert client.complete("back title").suggestions
            assert client.classify_icons([ICON]).icons

        assert is_missed()
        with (
            under_load(ask_the_others) as wait_for,
            running(tmp_path, "service", "pattern", "--grpc-port", port) as patterns,
        ):
            eventually(is_used)
            patterns.process.send_signal(signal.SIGSTOP)
            wait_for(20)
            assert is_missed()
            patterns.process.send_signal(signal.SIGCONT)
            eventually(is_used)
            patterns.process.kill()
            wait_for(20)
            assert is_missed()


def test_no_read_fails_while_a_replica_is_left(tmp_path, client):
    # Larger than what gRPC keeps for another attempt by default.
    images = [encode(draw_icon("menu", size=400), "BMP")]
    expected = client.classify_icons(images)
    with ExitStack() as stack:
        command = ("service", "icon", "--metrics-port", 0)
        waits = [stack.enter_context(starting(tmp_path, *command)) for _ in range(4)]
        replicas = [ready() for ready in waits]
        addresses = "ipv4:" + ",".join(replica.grpc for replica in replicas)
        asked = stack.enter_context(
            running(tmp_path, "serve", "--icon-service", addresses)
        ).client()

        def classify(_):
            assert asked.classify_icons(images) == expected

        with under_load(classify) as wait_for:
            eventually(lambda: all("ClassifyIcons" in replica.scrape() for replica in replicas))
            faults = (signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP)
            for replica, fault in zip(replicas, faults, strict=False):
                replica.process.send_signal(fault)
                wait_for(30)


def test_the_sdk_moves_on_to_another_gateway(tmp_path):
    with starting(tmp_path, "serve") as first, starting(tmp_path, "serve") as second:
        doomed, other = first(), second()
        client = Client(f"ipv4:{doomed.grpc},{other.grpc}", token=other.token)
        with under_load(lambda _: client.complete("back title")) as wait_for:
            wait_for(20)
            doomed.process.kill()
            wait_for(50)
        assert client.complete("back title").suggestions


def test_a_failed_read_is_sent_again_and_a_write_is_not():
    service = Held(PatternService, failure=CallError(grpc.StatusCode.UNAVAILABLE, "lost"))
    with service.serving("token") as address:
        patterns = remote(PatternService, address, "token", None)
        for call, request in [
            (patterns.AddDesign, pattern_pb2.AddDesignRequest()),
            (patterns.RemoveDesigns, library_pb2.RemoveDesignsRequest()),
            (patterns.ListDesigns, library_pb2.ListDesignsRequest()),
        ]:
            with pytest.raises(CallError, match="cannot be reached"):
                call(request, Deadline())
    assert [name for name, _ in service.calls] == [
        "AddDesign",
        "RemoveDesigns",
        *["ListDesigns"] * 4,
    ]


@pytest.fixture
def held(tmp_path):
    icons = Held(IconService)
    with (
        icons.serving(load_token(tmp_path)) as address,
        running(tmp_path, "serve", "--icon-service", address) as gateway,
    ):
        yield icons, gateway


def test_deadlines_are_passed_on(held):
    icons, gateway = held
    with pytest.raises(BarsmithError) as raised:
        gateway.client(timeout=1.5).classify_icons([b"x"])
    assert raised.value.code == grpc.StatusCode.DEADLINE_EXCEEDED
    headers = dict(gateway.metadata) | {"connect-timeout-ms": "1500"}
    assert gateway.post("ClassifyIcons", {}, headers=headers).json()["code"] == "deadline_exceeded"
    assert [seconds < 2 for _, seconds in icons.calls] == [True, True]


def test_sigterm_finishes_the_calls_in_flight_and_takes_no_more(held):
    icons, gateway = held
    with ThreadPoolExecutor() as pool:
        over_grpc = pool.submit(gateway.client().classify_icons, [b"x"])
        over_http = pool.submit(gateway.post, "ClassifyIcons", {})
        eventually(lambda: len(icons.calls) == 2)
        gateway.process.terminate()
        eventually(lambda: not gateway.client().is_serving())
        icons.release.set()
        assert not over_grpc.exception()
        assert over_http.result().is_success
    assert gateway.process.wait(30) == 0
