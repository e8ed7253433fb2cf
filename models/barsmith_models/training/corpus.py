"""Brings the bars of every source into one vocabulary."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path, PurePosixPath

from barsmith_models import limits
from barsmith_models.bars.arrangement import action_slots
from barsmith_models.bars.bar import PHONE_WIDTH, Bar, Element
from barsmith_models.bars.description import page_name
from barsmith_models.bars.grammar import OVERFLOW
from barsmith_models.bars.names import icon_for, icon_named
from barsmith_models.bars.vocabulary import resolve, words
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.training.captions import bar_from_toolbar
from barsmith_models.training.dataset import Dataset, Row
from barsmith_models.training.mined import MINED, address, app_name, load_mined

_MOST_OF_AN_APP = 60
_LONGEST_TEXT = 40
_NOT_A_TITLE = re.compile(r"@|https?:|www\.|%\d*\$?[sd]|\d{5}|[<>{}\\]")
_MENU_SLOTS = action_slots(PHONE_WIDTH)
MOST_CODED_ACTIONS = 5  # more than this is several states of one bar, listed together
_TOPICS = {
    "bare": "",
    "other": "",
    "modal": "",
    "menu": "",
    "mediaplayer": "media player",
    "setting": "settings",
}


def build_corpus(data: Dataset) -> list[RealBar]:
    mined = load_mined(mined_file(data.folder))
    return counted([*given_bars(data), *(bar.real for bar in mined)])


def mined_file(folder: Path) -> Path:
    """A data folder's own mined bars take the place of Barsmith's."""
    own = folder / "source" / MINED.name
    return own if own.is_file() else MINED


def given_bars(data: Dataset) -> list[RealBar]:
    bars: dict[str, RealBar] = {}
    # Where a screen is in two sources, the one labelled from its picture is the better.
    for real in (*_screens(data), *_annotated(data), *_source_code(data)):
        bars.setdefault(real.source, real)
    return [real for real in bars.values() if 0 < len(real.bar.elements) <= limits.BAR_ELEMENTS]


def counted(bars: Iterable[RealBar]) -> list[RealBar]:
    """Each once per app, title and structure, and at most 60 an app, drawn blind to their icons."""
    distinct: dict[object, RealBar] = {}
    for real in bars:
        distinct.setdefault((real.app, real.bar.title, real.bar.structure), real)
    by_app: dict[str, list[RealBar]] = {}
    for real in sorted(distinct.values(), key=lambda real: sha256(real.source.encode()).digest()):
        by_app.setdefault(real.app, []).append(real)
    kept = {id(real) for own in by_app.values() for real in own[:_MOST_OF_AN_APP]}
    return [real for real in distinct.values() if id(real) in kept]


def _screens(data: Dataset) -> Iterator[RealBar]:
    for row in data.rows("screens/screens.jsonl"):
        bar = tuple(Element(resolve(e["token"]), e.get("text", "")) for e in row["bar"])
        yield _from_screen(row, Bar(bar))


def _annotated(data: Dataset) -> Iterator[RealBar]:
    for row in data.rows("screens/annotated.jsonl"):
        yield _from_screen(row, bar_from_toolbar(row["toolbar"]))


def _from_screen(row: Row, bar: Bar) -> RealBar:
    topic = row.get("topic") or row.get("screen_type") or ""
    category = row.get("category", "").lower().replace(" and ", " & ")
    return RealBar(
        bar=publishable(bar),
        app=row["app"],
        app_name=row.get("app_name") or row["app"],
        category=category.replace("communications", "communication"),
        page=_TOPICS.get(topic, topic),
        source=row["id"],
        split=row["split"],
    )


def _source_code(data: Dataset) -> Iterator[RealBar]:
    for row in data.rows("source/bars.jsonl"):
        actions = _coded_actions(row)
        if not row.get("actions_known", True) or len(actions) > MOST_CODED_ACTIONS:
            continue
        navigation = []
        if row.get("contextual"):  # Android draws a selection's bar with a way out
            navigation.append(Element("close"))
        elif row["navigation"]:
            navigation.append(Element(_coded_navigation(row["navigation"])))
        title = [Element("title", row["title"] or "")] if row["has_title"] else []
        whole = row["navigation_known"] or bool(navigation)
        page = page_name(row["screen"] or "") or page_name(PurePosixPath(row["path"]).stem)
        yield RealBar(
            bar=publishable(Bar((*navigation, *title, *actions), navigation_known=whole)),
            app=row["repo"],
            app_name=app_name(row["repo"]),
            category=row["domain"],
            page=f"{page} selection" if row.get("contextual") else page,
            source=address(row["repo"], row["commit"], row["path"], row.get("line")),
            split=row["split"],
        )


def _coded_navigation(item: Row) -> str:
    name = item["icon"] or ""
    if {"logo", "launcher"}.intersection(words(name)):
        return "logo"
    return icon_named(name) or icon_named(item["label"] or "") or "other"


def _coded_actions(row: Row) -> list[Element]:
    by_token: dict[str, Element] = {}  # both branches of a condition are listed
    for item in row["actions"]:
        element = _coded_action(item)
        by_token.setdefault(element.token, element)
    overflows = bool(by_token.pop(OVERFLOW, None) or row["overflow"])
    actions = list(by_token.values())
    if row["kind"] == "menu" and len(actions) + overflows > _MENU_SLOTS:
        always = sum(item["show"] == "always" for item in row["actions"])
        shown = max(_MENU_SLOTS - 1, always)
        overflows |= shown < len(actions)
        actions = actions[:shown]
    return [*actions, Element(OVERFLOW)] if overflows else actions


def _coded_action(item: Row) -> Element:
    label = item["label"] or ""
    if "search" in item.get("action_view", "").lower():
        return Element("search")
    if item["icon"]:
        return Element(icon_for(item["icon"], label))
    if item.get("unresolved") or item.get("action_view") or not label:
        return Element(icon_named(item.get("action_view") or label) or "other")
    return Element("button", label)


def publishable(bar: Bar) -> Bar:
    """Keeps short titles and labels; drops what somebody typed, addresses and placeholders."""

    def short(element: Element) -> str:
        text = " ".join(element.text.split())
        fits = len(text) <= _LONGEST_TEXT and text.isprintable() and not _NOT_A_TITLE.search(text)
        return text if fits and element.token in {"title", "button"} else ""

    return replace(bar, elements=tuple(Element(e.token, short(e)) for e in bar.elements))
