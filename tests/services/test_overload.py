"""More calls, and larger ones, than a server should take."""

import base64
import contextlib
import gzip
import re
import resource
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from barsmith import Bar, BarsmithError, DesignFile, Element
from barsmith.v1 import gateway_pb2, icon_pb2
from barsmith.v1.gateway_pb2_grpc import GatewayServiceStub
from barsmith_models import limits
from barsmith_models.errors import InvalidInputError
from barsmith_services.access import load_token
from barsmith_services.icon_service import IconService
from barsmith_services.transport import decoding, lanes
from designs import MENU
from drawings import encode
from load import Held
from processes import eventually, run_cli, running

EXHAUSTED = grpc.StatusCode.RESOURCE_EXHAUSTED
MB = 1_000_000


def memory(server, kind):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{kind}:\s+(\d+)", status)[1]) * 1024


def in_lane(server, lane):
    return int(re.search(rf'lane="{lane}"}} (\d+)', server.scrape())[1])


def refusal_count(server):
    return sum(map(int, re.findall(r'_count{code="RESOURCE_EXHAUSTED".*} (\d+)', server.scrape())))


def post_bytes(server, method, content, **headers):
    headers = dict(server.metadata) | {"content-type": "application/json"} | headers
    url = f"{server.http}/barsmith.v1.GatewayService/{method}"
    return httpx.post(
        url, content=content, headers=headers, trust_env=False, verify=server.trust, timeout=60
    )


@pytest.fixture(scope="module")
def stalled_gateway(tmp_path_factory):
    data_dir, icons = tmp_path_factory.mktemp("stalled"), Held(IconService)
    with (
        icons.serving(load_token(data_dir)) as address,
        running(data_dir, "serve", "--icon-service", address, "--metrics-port", 0) as gateway,
    ):
        yield icons, gateway


@pytest.fixture
def stalled(stalled_gateway):
    """A gateway whose slow calls do not end until the test lets them."""
    icons, gateway = stalled_gateway
    icons.release.clear()
    icons.calls.clear()
    yield icons, gateway
    icons.release.set()
    eventually(lambda: in_lane(gateway, "slow") == in_lane(gateway, "quick") == 0)


def assert_refuses_slow_calls_alone(gateway):
    eventually(lambda: in_lane(gateway, "slow") == lanes.SLOW_PLACES)
    refused = gateway.post("ClassifyIcons", {})
    assert (refused.status_code, refused.json()["code"]) == (429, "resource_exhausted")
    assert refused.headers["retry-after"] == "1"
    with pytest.raises(BarsmithError, match="overloaded") as raised:
        gateway.client(timeout=1).classify_icons([b"x"])
    assert (raised.value.code, raised.value.is_bad_input) == (EXHAUSTED, False)

    assert gateway.client().complete("back title").suggestions
    assert gateway.post("Complete", {}).json()["suggestions"]
    assert gateway.client().is_serving()
    assert httpx.get(f"{gateway.http}/healthz", trust_env=False).is_success


def test_a_flood_over_grpc_is_refused_unread(stalled):
    icons, gateway = stalled
    before = memory(gateway, "VmRSS")
    request = icon_pb2.ClassifyIconsRequest(images=[bytes(5 * MB)])
    with grpc.insecure_channel(gateway.grpc) as channel, ThreadPoolExecutor() as pool:
        classify = GatewayServiceStub(channel).ClassifyIcons
        calls = [classify.future(request, 60, gateway.metadata) for _ in range(100)]
        eventually(lambda: sum(call.done() for call in calls) == 100 - lanes.SLOW_PLACES)
        assert {call.code() for call in calls if call.done()} == {EXHAUSTED}
        assert_refuses_slow_calls_alone(gateway)
        assert memory(gateway, "VmRSS") - before < 200 * MB  # 320 MB are waiting to be read

        refusals = refusal_count(gateway)
        patient = pool.submit(gateway.client().classify_icons, [b"x"])
        eventually(lambda: refusal_count(gateway) > refusals)
        icons.release.set()
        assert not patient.exception()
        assert Counter(call.code() for call in calls)[grpc.StatusCode.OK] == lanes.SLOW_PLACES


def test_a_flood_over_http_is_refused_unread(stalled):
    icons, gateway = stalled
    before = memory(gateway, "VmRSS")
    body = b'{"images": ["%s"]}' % base64.b64encode(bytes(4 * MB))
    with ThreadPoolExecutor(lanes.SLOW_PLACES) as pool:
        calls = [
            pool.submit(post_bytes, gateway, "ClassifyIcons", body)
            for _ in range(lanes.SLOW_PLACES)
        ]
        assert_refuses_slow_calls_alone(gateway)
        assert memory(gateway, "VmRSS") - before < 200 * MB  # 340 MB are waiting to be read
        icons.release.set()
        assert all(call.result().is_success for call in calls)


def test_files_in_quick_calls_leave_threads_for_the_rest(stalled):
    _, gateway = stalled
    request = gateway_pb2.CompleteRequest(bar=Bar(file=DesignFile(content=b"x")))
    with grpc.insecure_channel(gateway.grpc) as channel:
        complete = GatewayServiceStub(channel).Complete
        calls = [complete.future(request, 60, gateway.metadata) for _ in range(20)]
        eventually(lambda: sum(call.done() for call in calls) == 20 - lanes.QUICK_THREADS_FOR_FILES)
        assert {call.code() for call in calls if call.done()} == {EXHAUSTED}
        assert gateway.client().complete("back title").suggestions


def test_an_upload_that_is_given_up_frees_its_place(stalled):
    _, gateway = stalled
    head = (
        "POST /barsmith.v1.GatewayService/ReadBars HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {gateway.token}\r\nContent-Type: application/json\r\n"
        "Content-Length: 1000000\r\n\r\n{"
    )
    address = ("127.0.0.1", httpx.URL(gateway.http).port)
    with contextlib.ExitStack() as stack:
        for _ in range(10):
            stack.enter_context(socket.create_connection(address)).sendall(head.encode())
        eventually(lambda: in_lane(gateway, "slow") == 10)
    eventually(lambda: in_lane(gateway, "slow") == 0)


def test_the_rate_limit_refuses_and_an_import_waits_it_out(tmp_path):
    for number in range(5):
        (tmp_path / f"{number}.xml").write_text(MENU + " " * number)
    with running(tmp_path / "data", "serve", "--rate-limit", 4) as server:
        with grpc.insecure_channel(server.grpc) as channel:
            complete = GatewayServiceStub(channel).Complete
            request = gateway_pb2.CompleteRequest()
            calls = [complete.future(request, 60, server.metadata) for _ in range(200)]
            codes = Counter(call.code() for call in calls)
        assert set(codes) == {grpc.StatusCode.OK, EXHAUSTED}
        assert codes[grpc.StatusCode.OK] >= 40  # ten seconds' worth
        refused = eventually(lambda: server.post("Complete", {}).json().get("message"))
        assert refused == "too many calls: the limit is 4 a second"

        result = run_cli(server.data_dir, "import", *tmp_path.glob("*.xml"), "--json")
        assert '"added": 5' in result.stdout, result.stderr


def test_requests_at_and_past_the_limits_fit_in_a_capped_server(tmp_path):
    largest = encode(Image.new("1", (5000, limits.IMAGE_PIXELS // 5000)))
    empty_bars = b"\x0a\x00" * (limits.REQUEST_BYTES // 2 - 1)
    binary, packed = {"content-type": "application/proto"}, {"content-encoding": "gzip"}
    over_http = [
        ("ReadBars", bytes(limits.REQUEST_BYTES + 1), {}, "larger than"),
        ("ReadBars", gzip.compress(bytes(60 * MB), 1), packed, "larger than"),
        ("CompareBars", b'{"bars":[' + b"{}," * (15 * MB) + b"{}]}", {}, "too many values"),
        ("CompareBars", empty_bars, binary, "too many values"),
        ("Complete", b'{"bar":' * 100_000, {}, "(?i)recursion"),
    ]
    files = [
        (bytes(limits.FILE_BYTES + 1), "too many bytes"),
        (encode(Image.new("1", (20_000, 20_000))), "too many pixels"),
        (b'{"a":' * MB, "nest"),
        (b"<menu>" * MB, "depth|nest"),
    ]
    with running(tmp_path, "serve") as server, server.client(timeout=120) as client:
        cap = memory(server, "VmData") + 1500 * MB
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap, cap))

        for method, body, headers, cause in over_http:
            reply = post_bytes(server, method, body, **headers)
            assert re.search(cause, reply.json()["message"]), reply.text
            assert "retry-after" not in reply.headers
        for content, cause in [*files, (bytes(limits.REQUEST_BYTES), "larger than")]:
            with pytest.raises(BarsmithError, match=cause) as raised:
                client.read(DesignFile(content=content))
            assert raised.value.is_bad_input
        with ThreadPoolExecutor(4) as pool:
            assert all(reply.icons for reply in pool.map(client.classify_icons, [[largest]] * 4))
        assert client.complete("back title", "Inbox").suggestions


def test_a_request_that_failed_is_not_kept(server):
    # So large that the allocator hands it straight back.
    body = icon_pb2.ReadBarsRequest(file=bytes(40 * MB)).SerializeToString()
    before = memory(server, "VmRSS")
    for _ in range(8):
        reply = post_bytes(server, "ReadBars", body, **{"content-type": "application/proto"})
        assert reply.status_code == 400
    assert memory(server, "VmRSS") - before < 200 * MB


_BARS = st.builds(
    Bar, elements=st.lists(st.builds(Element, token=st.text(), text=st.text()), max_size=3)
)
_PADDING = gateway_pb2.CompleteRequest(bar=Bar(file=DesignFile(content=bytes(decoding.VALUES))))


@given(st.builds(gateway_pb2.CompleteRequest, bar=_BARS, limit=st.integers(-9, 2**31 - 1)))
def test_a_large_request_decodes_as_protobuf_would(request):
    data = _PADDING.SerializeToString() + request.SerializeToString()
    assert decoding.from_binary(data, type(request)) == type(request).FromString(data)


@given(st.binary(max_size=40))
def test_any_bytes_are_decoded_or_refused(tail):
    with contextlib.suppress(InvalidInputError):
        data = _PADDING.SerializeToString() + tail
        assert decoding.from_binary(data, type(_PADDING)) == type(_PADDING).FromString(data)
