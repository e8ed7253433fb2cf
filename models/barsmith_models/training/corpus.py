"""Brings the bars of every source into one vocabulary."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import quote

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

_LONGEST_TEXT = 40
_NOT_A_TITLE = re.compile(r"@|https?:|www\.|%\d*\$?[sd]|\d{5}|[<>{}\\]")
_MENU_SLOTS = action_slots(PHONE_WIDTH)
_MOST_CODED_ACTIONS = 5  # more than this is several states of one bar, listed together
_TOPICS = {
    "bare": "",
    "other": "",
    "modal": "",
    "menu": "",
    "mediaplayer": "media player",
    "setting": "settings",
}


def build_corpus(data: Dataset) -> list[RealBar]:
    """Each bar once per app and page."""
    bars: dict[object, RealBar] = {}
    seen_sources = set()
    # Where a screen is in two sources, the one labelled from its picture is the better.
    for real in (*_screens(data), *_annotated(data), *_source_code(data)):
        if real.source not in seen_sources and 0 < len(real.bar.elements) <= limits.BAR_ELEMENTS:
            bars.setdefault((real.app, real.bar.elements, real.page), real)
        seen_sources.add(real.source)
    return list(bars.values())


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
        bar=_publishable(bar),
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
        if not row.get("actions_known", True) or len(actions) > _MOST_CODED_ACTIONS:
            continue
        navigation = []
        if row.get("contextual"):  # Android draws a selection's bar with a way out
            navigation.append(Element("close"))
        elif row["navigation"]:
            navigation.append(Element(_coded_navigation(row["navigation"])))
        title = [Element("title", row["title"] or "")] if row["has_title"] else []
        whole = row["navigation_known"] or bool(navigation)
        address = f"https://github.com/{row['repo']}/blob/{row['commit']}/{quote(row['path'])}"
        page = page_name(row["screen"] or "") or page_name(PurePosixPath(row["path"]).stem)
        yield RealBar(
            bar=_publishable(Bar((*navigation, *title, *actions), navigation_known=whole)),
            app=row["repo"],
            app_name=row["repo"].split("/")[1],
            category=row["domain"],
            page=f"{page} selection" if row.get("contextual") else page,
            source=address + (f"#L{row['line']}" if "line" in row else ""),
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


def _publishable(bar: Bar) -> Bar:
    """Keeps short titles and labels; drops what somebody typed, addresses and placeholders."""

    def short(element: Element) -> str:
        text = " ".join(element.text.split())
        fits = len(text) <= _LONGEST_TEXT and text.isprintable() and not _NOT_A_TITLE.search(text)
        return text if fits and element.token in {"title", "button"} else ""

    return replace(bar, elements=tuple(Element(e.token, short(e)) for e in bar.elements))
