"""The web page, in Chromium against real services."""

import base64
import re

import pytest
from playwright.sync_api import expect

import designs
from designs import FORECAST, bar, figma, figma_frame, screenshot
from drawings import encode
from processes import eventually, running


def sign_in(page, server):
    page.goto(re.search(r"Panel +(\S+)", server.said)[1])
    expect(page.get_by_role("button", name="Add Back")).to_be_visible()
    return page


@pytest.fixture
def panel(page, server):
    return sign_in(page, server)


def expect_bar(panel, *names):
    options = panel.get_by_label("Your bar", exact=True).get_by_role("option")
    expect(options).to_have_count(len(names))
    for number, name in enumerate(names):
        expect(options.nth(number)).to_have_attribute("aria-label", name)


def add(panel, *names):
    for name in names:
        panel.get_by_label("Find another element").fill(name)
        panel.keyboard.press("Enter")


def upload(panel, label, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    panel.get_by_label(label).set_input_files(file)


def test_the_printed_link_signs_in_and_leaves_no_token_in_the_address(panel):
    assert "token" not in panel.url
    panel.reload()
    expect(panel.get_by_role("button", name="Add Back")).to_be_visible()


def test_without_the_token_it_asks_for_it(page, server, violations):
    page.goto(server.http)
    page.get_by_label("Access token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("does not accept")
    assert violations(page) == []
    page.get_by_label("Access token").fill(server.token)
    page.get_by_role("button", name="Connect").click()
    expect(page.get_by_role("tab", name="Build")).to_be_visible()


def test_a_bar_is_built_reordered_and_undone_from_the_keyboard(panel):
    panel.get_by_label("What the page is about").fill("Compose an email")
    for _ in range(3):  # into the bar, and then two ghosts
        panel.keyboard.press("Tab")
    expect(panel.get_by_label("Your bar", exact=True).get_by_role("option")).to_have_count(2)
    panel.get_by_role("button", name="Start again").click()

    add(panel, "back", "title", "heart", "share")
    panel.get_by_label("Your bar", exact=True).focus()
    for key in ("ArrowLeft", "Alt+ArrowLeft"):
        panel.keyboard.press(key)
    expect_bar(panel, "Back", "Title", "Share", "Favourite")
    for key in ("Delete", "ArrowLeft", "Enter"):
        panel.keyboard.press(key)
    panel.keyboard.type("<b>Mine</b>")
    expect_bar(panel, "Back", "Title: <b>Mine</b>", "Favourite")
    for key in ("Enter", "Control+z", "Control+z"):
        panel.keyboard.press(key)
    expect_bar(panel, "Back", "Title", "Share", "Favourite")


def test_escape_lets_tab_leave_the_bar(panel):
    editor = panel.get_by_label("Your bar", exact=True)
    editor.focus()
    for key in ("Escape", "Tab"):
        panel.keyboard.press(key)
    expect(editor).not_to_be_focused()
    expect_bar(panel)


def test_a_skeleton_can_be_taken_and_copied_as_code(panel):
    panel.get_by_label("What the page is about").fill("Privacy policy")
    panel.get_by_role("button", name="Use this bar: Back, Title", exact=True).click()
    panel.get_by_label("Format").select_option("Flutter")
    panel.get_by_role("button", name="Copy", exact=True).click()
    expect(panel.get_by_text("Copied as Flutter")).to_be_visible()
    assert "Icons.arrow_back" in panel.evaluate("navigator.clipboard.readText()")


def test_a_finding_is_fixed_in_one_click(panel):
    add(panel, "title", "settings", "search")
    panel.get_by_role("button", name="Fix: Put Search before Settings").click()
    expect_bar(panel, "Title", "Search", "Settings")
    expect(panel.get_by_role("button", name="Fix")).to_have_count(0)


def test_a_pasted_screenshot_becomes_the_bar(panel):
    picture = encode(screenshot(bar("menu", "title=Inbox", "search")))
    panel.evaluate(
        """(bytes) => {
            const clipboardData = new DataTransfer();
            const content = Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0));
            clipboardData.items.add(new File([content], "a.png"));
            dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        base64.b64encode(picture).decode(),
    )
    expect_bar(panel, "Menu", "Title: Inbox", "Search")


def test_a_file_with_several_bars_offers_them_and_a_bad_one_says_why(panel):
    upload(panel, "Start from a file", "notes.txt", b"Dear diary")
    expect(panel.get_by_role("alert")).to_contain_text("not a screenshot")
    upload(panel, "Start from a file", "a.json", figma(figma_frame(), figma_frame()).encode())
    panel.get_by_role("button", name="Use this bar: Close").first.click()
    expect_bar(panel, "Close", "Title: Zoë's trip", "Favourite", "More options")


def test_a_slow_reply_never_replaces_a_newer_one(panel):
    add(panel, "back", "title")
    held = []
    panel.route(
        "**/Complete", lambda r: held.append(r) if "shop" in r.request.post_data else r.continue_()
    )
    panel.get_by_label("What the page is about").fill("Product details in a shop")
    eventually(lambda: panel.wait_for_timeout(20) or held)
    panel.get_by_label("What the page is about").fill("Compose an email")
    expect(panel.get_by_role("button", name="Add Send")).to_be_visible()
    with panel.expect_response("**/Complete"):
        held[0].continue_()
    panel.wait_for_timeout(200)
    expect(panel.get_by_role("button", name="Add Cart")).to_have_count(0)


def test_when_the_server_goes_it_says_so_and_can_try_again(panel):
    panel.route("**/Complete", lambda route: route.abort())
    add(panel, "menu")
    expect(panel.get_by_role("alert")).to_contain_text("does not answer")
    panel.unroute("**/Complete")
    panel.get_by_role("button", name="Try again").click()
    expect(panel.get_by_role("button", name="Add Title")).to_be_visible()


def test_the_library_takes_files_shows_them_and_gives_them_back(
    page, tmp_path, encoder, violations
):
    with running(tmp_path, "serve") as server:
        panel = sign_in(page, server)
        panel.get_by_role("tab", name="Library").click()
        expect(panel.get_by_text("Nothing here yet")).to_be_visible()
        upload(panel, "Import files", "trip.json", figma().encode())
        panel.get_by_role("button", name="Remove trip.json").click()
        panel.get_by_role("button", name="Undo").click()
        expect(panel.get_by_role("button", name="Remove trip.json")).to_be_visible()
        assert violations(panel) == []
        panel.get_by_role("button", name="Use this bar").click()
        panel.get_by_role("tab", name="Explore").click()
        expect(panel.get_by_text("Yours")).to_be_visible()


def test_missing_tags_are_shown_with_what_counted(panel, image_model, violations):
    panel.get_by_role("tab", name="Tags").click()
    panel.get_by_label("The tags it has").fill("<b>rain</b>, temperature")
    upload(panel, "Open a screenshot", "today.png", encode(designs.page(FORECAST)))
    panel.get_by_role("button", name=re.compile("^weather app because of .*temperature")).click()
    expect(panel.get_by_alt_text("What counted for weather")).to_be_visible()
    assert violations(panel) == []


def test_a_screenshot_without_a_bar_describes_the_page(panel, image_model):
    upload(panel, "Start from a file", "today.png", encode(designs.page(FORECAST)))
    expect(panel.get_by_text("From the screenshot")).to_contain_text("weather")
    expect(panel.get_by_role("button", name="Use this bar").first).to_be_visible()


def test_tags_are_searched_judged_and_corrected(page, tmp_path, image_model, violations):
    with running(tmp_path, "serve") as server:
        panel = sign_in(page, server)
        panel.get_by_role("tab", name="Tags").click()
        panel.get_by_role("img", name="The commonest tags").get_by_text(
            "travel", exact=True
        ).click()
        panel.get_by_label("Look up a tag").fill("Weather")
        panel.get_by_label("Another spelling of weather").fill("météo")
        panel.keyboard.press("Enter")
        expect(panel.get_by_role("button", name="Make météo a tag of its own")).to_be_visible()

        panel.get_by_role("tab", name="Library").click()
        upload(panel, "Import files", "today.png", encode(designs.page(FORECAST)))
        panel.get_by_label("Search by tags and words").fill("météo mobile")
        expect(panel.get_by_text("weather + mobile: 1 design of yours")).to_be_visible()
        assert violations(panel) == []
        panel.get_by_role("button", name="Reject weather").click()
        expect(panel.get_by_text("weather + mobile: 0 designs")).to_be_visible()


@pytest.mark.parametrize(
    ("width", "scheme"), [(320, "light"), (320, "dark"), (1280, "light"), (1280, "dark")]
)
def test_every_tab_passes_axe_and_fits_its_width(panel, violations, width, scheme):
    panel.set_viewport_size({"width": width, "height": 800})
    panel.emulate_media(color_scheme=scheme)
    assert violations(panel) == []
    panel.get_by_label("What the page is about").fill("An album")
    add(panel, "back", "title", "settings", "search")
    panel.get_by_role("option", name="Title").click()
    for tab, sign in [
        ("Build", "Like bars in"),
        ("Explore", "Back and title"),
        ("Library", "Nothing"),
        ("Tags", "Dribbble shots"),
    ]:
        panel.get_by_role("tab", name=tab).click()
        expect(panel.get_by_text(sign).locator("visible=true").first).to_be_visible()
        assert violations(panel) == []
        assert panel.evaluate("document.documentElement.scrollWidth") <= width
