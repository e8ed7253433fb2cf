"""The tag service's replies as text for a terminal."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

import click

from barsmith_cli.display import count, design, examples, percent, printable

if TYPE_CHECKING:
    from barsmith.v1 import tag_pb2

_CATEGORY_ORDER = ("platform", "color", "app", "screen", "layout", "")


def suggestions(reply: tag_pb2.SuggestTagsResponse) -> str:
    lines = []
    for found in reply.tags:
        because = f"  - because of {printable(', '.join(found.because))}" if found.because else ""
        name = click.style(printable(found.name), bold=True)
        lines.append(
            f"{percent(found.probability)}  {name}  [{found.category or 'yours'}]{because}"
        )
    return "\n".join(lines) or "There is nothing to suggest."


def found(reply: tag_pb2.FindDesignsResponse) -> str:
    terms = printable(" + ".join(t.name if t.is_tag else f'"{t.name}"' for t in reply.terms))
    lines = [
        f"{terms}: {count(reply.design_count, 'design')} in your library,"
        f" and {count(reply.bar_count, 'bundled bar')}.",
        *map(design, reply.designs),
    ]
    if reply.designs and reply.bars:
        lines.append("Bundled:")
    return "\n".join(lines + examples(bar.real for bar in reply.bars))


def vocabulary(reply: tag_pb2.ListTagsResponse, everything: bool) -> str:
    shown = (t for t in reply.tags if everything or t.category or t.from_image or t.from_tags)
    return "\n".join(map(tag, sorted(shown, key=lambda t: _CATEGORY_ORDER.index(t.category))))


def tag(tag: tag_pb2.Tag) -> str:
    sources = ", ".join(["image"] * tag.from_image + ["tags"] * tag.from_tags)
    forms = textwrap.shorten(printable(", ".join(tag.forms)), 56, placeholder=" …")
    return f"{tag.category:10}{printable(tag.name):17} {sources:13}{forms}".rstrip()


def mined(reply: tag_pb2.MineTagsResponse) -> str:
    return (
        f"Mined {count(reply.tag_count, 'tag')} from {count(reply.design_count, 'design')}, with"
        f" {count(reply.form_count, 'other spelling')}, {count(reply.rule_count, 'rule')} and"
        f" {count(reply.community_count, 'group')}. `barsmith tags list --all` shows them."
    )
