from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from processes import program

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def page(browser):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


@pytest.fixture
def violations():
    def violations(frame):
        frame.evaluate(AXE.read_text())
        found = frame.evaluate("axe.run()")["violations"]
        return [(rule["id"], rule["nodes"][0]["html"]) for rule in found]

    return violations
