"""TLS, the token on inner ports, and requests that name things on the server."""

import socket

import grpc
import httpx
import pytest

from barsmith import BarsmithError, Client, DesignFile
from barsmith.v1 import gateway_pb2
from barsmith_services.icon_service import IconService
from barsmith_services.pattern_service import PatternService
from barsmith_services.sequence_service import SequenceService
from barsmith_services.tag_service import TagService
from designs import MENU, figma, figma_frame, layer
from drawings import draw_icon, encode
from processes import certificates, run_cli, running, starting


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    """A gateway with TLS. It trusts its icon service's certificate, and not its pattern one's."""
    folder = tmp_path_factory.mktemp("secured")
    ours, theirs = certificates(folder / "ours"), certificates(folder / "theirs", "other.test")
    with (
        starting(folder, "service", "icon", "--metrics-port", 0, **ours) as icon,
        starting(folder, "service", "pattern", **theirs) as pattern,
    ):
        icons, patterns = icon(), pattern()
        services = ("--icon-service", icons.grpc, "--pattern-service", patterns.grpc)
        with running(folder, "serve", *services, **ours) as gateway:
            yield gateway, icons, patterns


def test_tls_carries_calls_from_each_client_to_a_service(secured, tmp_path):
    gateway, icons, _ = secured
    image = tmp_path / "menu.png"
    image.write_bytes(encode(draw_icon("menu")))
    assert gateway.client().classify_icons([image.read_bytes()]).icons
    assert gateway.http.startswith("https://")
    assert gateway.post("ListTokens", {}).is_success
    trust = ("--tls-ca", gateway.tls_ca)
    named = run_cli(
        tmp_path, "icon", image, "--server", gateway.grpc, *trust, BARSMITH_TOKEN=gateway.token
    )
    assert "menu" in named.stdout.lower()
    assert run_cli(tmp_path, "health", icons.grpc, *trust).stdout == "SERVING\n"
    assert Client(data_dir=gateway.data_dir, tls_ca=gateway.tls_ca).list_tokens().tokens


def test_an_untrusted_certificate_or_no_tls_gets_nowhere(secured, tmp_path):
    gateway, _, misnamed = secured
    with pytest.raises(BarsmithError, match="PatternService has a certificate that the gateway"):
        gateway.client().search("back title")
    result = run_cli(tmp_path, "health", gateway.grpc)
    assert (result.returncode, "--tls-ca" in result.stderr) == (1, True)
    with pytest.raises(BarsmithError, match="another name"):
        misnamed.client().check_health()
    assert "https://" in run_cli(tmp_path, "health", gateway.grpc.removeprefix("https://")).stderr
    with pytest.raises(httpx.TransportError):
        httpx.get(gateway.http.replace("https", "http"), trust_env=False)


def test_half_of_tls_stops_the_start(tmp_path):
    ours, theirs = certificates(tmp_path / "ours"), certificates(tmp_path / "theirs")
    command = (
        tmp_path,
        "service",
        "icon",
        "--grpc-port",
        0,
        "--tls-cert",
        ours["BARSMITH_TLS_CERT"],
    )
    assert run_cli(*command).stderr == "barsmith: TLS needs both --tls-cert and --tls-key\n"
    assert "its own key" in run_cli(*command, "--tls-key", theirs["BARSMITH_TLS_KEY"]).stderr


def test_a_service_needs_the_token_for_all_but_health(secured):
    _, icons, _ = secured
    paths = [
        f"/{IconService.DESCRIPTOR.full_name}/{m.name}" for m in IconService.DESCRIPTOR.methods
    ]
    paths += ["/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", "/no/such"]
    trust = grpc.ssl_channel_credentials(icons.tls_ca.read_bytes())
    with grpc.secure_channel(icons.grpc.removeprefix("https://"), trust) as channel:
        for path in paths:
            with pytest.raises(grpc.RpcError) as raised:
                channel.unary_unary(path)(b"")
            assert raised.value.code() == grpc.StatusCode.UNAUTHENTICATED
    assert httpx.get(icons.metrics, trust_env=False, verify=icons.trust).status_code == 401
    assert 'code="UNAUTHENTICATED"' in icons.scrape()


def test_no_request_has_a_field_for_a_path_or_url():
    services = [gateway_pb2.DESCRIPTOR.services_by_name["GatewayService"]]
    services += [s.DESCRIPTOR for s in (IconService, SequenceService, PatternService, TagService)]
    messages, words = [method.input_type for each in services for method in each.methods], set()
    for message in messages:
        for field in message.fields:
            words.update(field.name.split("_"))
            if field.message_type and field.message_type not in messages:
                messages.append(field.message_type)
    assert "file" in words
    assert words.isdisjoint({"path", "paths", "url", "urls", "uri", "folder", "dir", "host"})


def test_a_path_or_url_in_a_request_is_never_opened(client, tmp_path):
    private = tmp_path / "private.xml"
    private.write_text(MENU)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/private.xml"
        for place in (str(private), private.as_uri(), url):
            entity = f'<!DOCTYPE menu [<!ENTITY x SYSTEM "{place}">]><menu>&x;</menu>'
            for content in ("", place, entity):
                with pytest.raises(BarsmithError) as raised:
                    client.read(DesignFile(name=place, content=content.encode()))
                assert raised.value.is_bad_input
            picture = layer("RECTANGLE", 300, 40, 24, 24) | {
                "fills": [{"type": "IMAGE", "imageRef": place}]
            }
            assert client.read(
                DesignFile(name=place, content=figma(figma_frame(picture)).encode())
            ).bars
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
