"""Android's view trees, as RICO's JSON and uiautomator's XML hold them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from barsmith_models import limits
from barsmith_models.bars.geometry import Box
from barsmith_models.formats.readers.design_file import one_line

_SYSTEM_PACKAGES = re.compile(r"com\.android\.systemui|.*inputmethod.*")


@dataclass(eq=False)
class View:
    classes: str
    """Its own class, then those it inherits from."""
    box: Box
    text: str = ""
    description: str = ""
    identifier: str = ""
    clickable: bool = False
    icon_class: str = ""
    """From RICO's semantic annotation."""
    parent: "View | None" = None
    children: list["View"] = field(default_factory=list)

    def walk(self) -> Iterator["View"]:
        """In drawing order."""
        stack = [self]
        while stack:
            view = stack.pop()
            yield view
            stack += reversed(view.children)

    def lineage(self) -> Iterator["View"]:
        view: View | None = self
        while view:
            yield view
            view = view.parent


def rico_view(node: Mapping[str, Any], parent: View | None = None, depth: int = 0) -> View:
    limits.require_within(limits.NESTING, depth, "levels of nesting")
    descriptions = node.get("content-desc") or []
    view = View(
        " ".join(
            [node.get("class", ""), node.get("componentLabel", ""), *node.get("ancestors", ())]
        ),
        Box(*map(float, node["bounds"])),
        one_line(node.get("text") or node.get("text-hint") or ""),
        one_line(
            descriptions
            if isinstance(descriptions, str)
            else (descriptions and descriptions[0]) or ""
        ),
        (node.get("resource-id") or "").rpartition("/")[2],
        bool(node.get("clickable")),
        node.get("iconClass", ""),
        parent,
    )
    for child in filter(None, node.get("children") or ()):  # RICO has null children
        if child.get("visible-to-user", True) and child.get("visibility", "visible") == "visible":
            view.children.append(rico_view(child, view, depth + 1))
    return view


def uiautomator_windows(root: etree._Element) -> list[View]:
    """The app's own, without the status bar and the keyboard."""
    nodes = (node for node in root.findall("*") if node.get("bounds"))
    return [_dumped(n) for n in nodes if not _SYSTEM_PACKAGES.fullmatch(n.get("package", ""))]


def _dumped(node: etree._Element, parent: View | None = None, depth: int = 0) -> View:
    limits.require_within(limits.NESTING, depth, "levels of nesting")
    view = View(
        node.get("class", ""),
        Box(*map(float, re.findall(r"-?\d+", node.get("bounds", "")))),
        one_line(node.get("text") or node.get("hint") or ""),
        one_line(node.get("content-desc", "")),
        node.get("resource-id", "").rpartition("/")[2],
        node.get("clickable") == "true",
        parent=parent,
    )
    shown = (child for child in node.findall("*") if child.get("visible-to-user") != "false")
    view.children = [_dumped(child, view, depth + 1) for child in shown]
    return view
