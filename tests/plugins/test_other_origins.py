"""A page from another origin, in Chromium, without the token."""

import base64
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from barsmith import DesignFile
from designs import MENU
from processes import running

FETCH = """async ([url, options]) => {
  try {
    const reply = await fetch(url, options);
    return [reply.status, await reply.text()];
  } catch {
    return "blocked";
  }
}"""


@pytest.fixture
def other_site(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text(
        '<iframe sandbox="allow-scripts" srcdoc="."></iframe>'
    )
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_it_learns_nothing_and_changes_nothing(page, other_site, tmp_path):
    with running(tmp_path / "data", "serve", "--metrics-port", 0) as server:
        client = server.client()
        client.import_design(DesignFile(name="plans.xml", content=MENU.encode()), "Plans")
        before = list(client.designs())
        # The user is signed in to the panel, in the same browser.
        page.goto(f"{server.http}/#token={server.token}")
        page.get_by_role("button", name="Add Back").wait_for()
        page.goto(other_site)

        other = base64.b64encode(MENU.encode() + b" ").decode()
        calls = {
            "ListDesigns": "{}",
            "RemoveDesigns": '{"app": "Plans"}',
            "ImportDesign": f'{{"file": {{"content": "{other}"}}}}',
        }
        json = {"Content-Type": "application/json"}
        assert len(page.frames) == 2  # the second has Figma's origin, `null`
        for frame in page.frames:
            for method, body in calls.items():
                url = f"{server.http}/barsmith.v1.GatewayService/{method}"
                post = {"method": "POST", "body": body, "headers": json}
                status, text = frame.evaluate(FETCH, [url, post])
                assert (status, "Plans" in text, server.token in text) == (401, False, False)
                assert frame.evaluate(FETCH, [url, post | {"credentials": "include"}]) == "blocked"
                assert frame.evaluate(FETCH, [url, post | {"mode": "no-cors"}]) == [0, ""]
            for url in (server.http, f"{server.http}/healthz", server.metrics):
                assert frame.evaluate(FETCH, [url, {}]) == "blocked"

        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            page.set_content(f'<iframe src="{server.http}"></iframe>')
        assert list(client.designs()) == before != []

        # With the token the same page is let in, so it was the token that kept it out.
        post = {"method": "POST", "body": "{}", "headers": json | dict(server.metadata)}
        url = f"{server.http}/barsmith.v1.GatewayService/ListDesigns"
        assert "Plans" in page.evaluate(FETCH, [url, post])[1]
