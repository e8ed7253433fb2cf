import json

import pytest
from google.protobuf.json_format import ParseDict

from drawings import draw_icon
from processes import free_port, run_cli


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["complete", "back", "title", "--context", "Product details in a shop"], "Cart (cart)"),
        (["generate", "Edit a note", "--keep", "close title=My note"], 'close title="My note"'),
        (["search", "menu, title, search"], "1.00  menu title search"),
        (["recommend", "Music", "player"], "music & audio"),
        (["icon", "crop.png"], "crop.png: Search (search)"),
        (["patterns"], "Back and title"),
        (["tokens"], "arrow_backward"),
        (["complete", "back", "--at", "0"], "Nothing can go there"),
    ],
)
def test_commands_say_the_same_with_and_without_a_server(server, tmp_path, arguments, expected):
    draw_icon("search").save(tmp_path / "crop.png")
    alone = run_cli(tmp_path, *arguments, cwd=tmp_path)
    served = run_cli(server.data_dir, *arguments, "--server", server.grpc, cwd=tmp_path)
    assert (alone.returncode, alone.stderr) == (0, "")
    assert expected in alone.stdout
    assert served.stdout == alone.stdout


def test_json_is_the_apis_reply(server, client):
    printed = run_cli(server.data_dir, "complete", "menu", "title=Inbox", "--json").stdout
    expected = client.complete(["menu", "title"], "Inbox")
    assert ParseDict(json.loads(printed), type(expected)()) == expected


def test_an_address_left_by_a_killed_server_does_no_harm(tmp_path):
    (tmp_path / "address").write_text(f"127.0.0.1:{free_port()}")
    assert "Back and title" in run_cli(tmp_path, "patterns").stdout


def test_text_cannot_steer_the_terminal(tmp_path):
    printed = run_cli(tmp_path, "generate", "--keep", "title=\x1b]0;owned\x07").stdout
    assert r"\x1b]0;owned\x07" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["complete", "bak"], "did you mean 'back'"),
        (["complete", "=Inbox"], "needs a token"),
        (["complete", "--limit", "0"], "--limit"),
        (["search"], "empty"),
        (["icon", "missing.png"], "missing.png"),
        (["icon", __file__], "not a PNG"),
        (["patterns", "--server", "127.0.0.1:{port}"], "no server answers"),
        (["patterns", "--models", "."], "barsmith train"),
        (["recommend", "Inbox", "--text-model", "."], "model_quantized.onnx"),
        (["serve", "--redis-url", "nonsense"], "--redis-url"),
    ],
)
def test_a_mistake_is_one_line_and_a_failing_status(tmp_path, arguments, cause):
    result = run_cli(tmp_path, *(a.format(port=free_port()) for a in arguments), cwd=tmp_path)
    assert result.returncode != 0
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert cause in result.stderr
