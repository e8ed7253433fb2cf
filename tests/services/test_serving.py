"""`barsmith serve` as a process: its token, ports and shutdown."""

import signal
import stat
from concurrent.futures import ThreadPoolExecutor

import grpc
import httpx
import psutil
import pytest
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from barsmith import BarsmithError, Client
from barsmith_services.access import load_token
from processes import free_port, run_cli, running


def test_the_token_is_private_and_survives_restarts(server):
    assert stat.S_IMODE((server.data_dir / "token").stat().st_mode) == 0o600
    assert stat.S_IMODE(server.data_dir.stat().st_mode) == 0o700
    assert load_token(server.data_dir) == server.token


def test_services_that_start_together_agree_on_a_token(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(load_token, [tmp_path / "new"] * 8))) == 1


@pytest.mark.parametrize("header", [None, "Bearer wrong", "Bearer ", "Bearer é".encode()])
def test_http_needs_the_token(server, header):
    headers = {"authorization": header.strip()} if header else {}
    reply = server.post("ListPatterns", {}, headers=headers)
    assert (reply.status_code, reply.json()["code"]) == (401, "unauthenticated")


def test_grpc_needs_the_token(server):
    with Client(server.grpc, token="wrong") as client, pytest.raises(BarsmithError) as raised:
        client.list_patterns()
    assert raised.value.code == grpc.StatusCode.UNAUTHENTICATED


def test_health_needs_no_token(server, tmp_path):
    assert httpx.get(f"{server.http}/healthz", trust_env=False).status_code == 200
    assert run_cli(tmp_path, "health", server.grpc).returncode == 0
    assert run_cli(tmp_path, "health", f"127.0.0.1:{free_port()}").returncode == 1


def test_reflection_describes_the_api(server):
    with grpc.insecure_channel(server.grpc) as channel:
        questions = [
            reflection_pb2.ServerReflectionRequest(list_services=""),
            reflection_pb2.ServerReflectionRequest(
                file_containing_symbol="barsmith.v1.GatewayService"
            ),
        ]
        ask = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo
        listing, files = ask(iter(questions), metadata=server.metadata)
    assert "barsmith.v1.GatewayService" in {s.name for s in listing.list_services_response.service}
    assert b"Complete" in files.file_descriptor_response.file_descriptor_proto[0]


def test_it_listens_on_loopback_alone_and_never_loads_torch(server, client):
    client.complete("back title", "Inbox")
    process = psutil.Process(server.process.pid)
    listening = {c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"}
    assert {ip.removeprefix("::ffff:") for ip in listening} == {"127.0.0.1"}
    assert not [m.path for m in process.memory_maps() if "torch" in m.path or "sklearn" in m.path]


def test_the_sdk_finds_the_local_server_and_its_token(server):
    with Client(data_dir=server.data_dir) as client:
        assert client.list_tokens().tokens


@pytest.mark.parametrize("option", ["--port", "--grpc-port"])
def test_a_port_in_use_stops_the_start(server, tmp_path, option):
    taken = (server.http if option == "--port" else server.grpc).rpartition(":")[2]
    result = run_cli(tmp_path, "serve", option, taken, BARSMITH_PORT=0, BARSMITH_GRPC_PORT=0)
    assert result.returncode == 1
    assert result.stderr == f"barsmith: cannot listen on 127.0.0.1:{taken}: is it in use?\n"


def test_a_given_token_is_used_and_a_signal_ends_it_cleanly(tmp_path):
    with running(tmp_path, "serve", BARSMITH_TOKEN="given") as server:
        assert server.post("ListTokens", {}, headers={"authorization": "Bearer given"}).is_success
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
    assert not (tmp_path / "token").exists()
    assert not (tmp_path / "address").exists()


def test_without_the_text_model_replies_say_what_is_left_out(tmp_path):
    offline = {"HF_HUB_OFFLINE": 1, "XDG_CACHE_HOME": tmp_path, "HOME": tmp_path}
    with running(tmp_path, "serve", **offline) as server, server.client() as client:
        assert not client.complete("back title").left_out
        reply = client.complete("back title", "Inbox")
        assert reply.suggestions
        assert "could not be downloaded" in reply.left_out[0]
        assert client.recommend("Inbox").patterns
