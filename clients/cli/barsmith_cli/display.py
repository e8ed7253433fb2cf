"""Replies as text for a terminal. Bars are written as they can be typed back in."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from barsmith.v1 import bar_pb2, gateway_pb2, icon_pb2, library_pb2, pattern_pb2

_PLAIN_NAMES = {"arrow_backward": "back"}
_INDENT = " " * 6


def suggestions(reply: gateway_pb2.CompleteResponse) -> str:
    blocks = []
    for suggestion in reply.suggestions:
        name = f"{suggestion.label} ({_name(suggestion.token)})"
        blocks.append(_block(percent(suggestion.probability), name, suggestion.evidence, 1))
    return "\n".join(blocks) or "Nothing can go there."


def skeletons(reply: gateway_pb2.GenerateResponse) -> str:
    return "\n".join(
        _block(percent(skeleton.probability), _bar(skeleton.bar), skeleton.evidence, 1)
        for skeleton in reply.skeletons
    )


def matches(reply: gateway_pb2.SearchResponse) -> str:
    return "\n".join(
        _block(f"{match.similarity:.2f}", _bar(match.bar), match.evidence, 3)
        for match in reply.matches
    )


def recommendations(reply: gateway_pb2.RecommendResponse) -> str:
    return "\n".join(
        "\n".join([_heading(percent(p.score), p.name, _typical(p)), *examples(p.examples)])
        for p in reply.patterns
    )


def patterns(reply: pattern_pb2.ListPatternsResponse) -> str:
    lines = ["In your library:" if reply.from_library else "In the bars that ship with Barsmith:"]
    for pattern in reply.patterns:
        lines.append(_heading(percent(pattern.share), pattern.name))
        own = pattern.examples if reply.from_library else []
        lines += examples(own) or [_INDENT + _bar(bar) for bar in pattern.typical]
    return "\n".join(lines)


def file_bars(name: str, numbered: Mapping[int, bar_pb2.Bar]) -> str:
    lines = [click.style(printable(name), bold=True) + ("" if numbered else ": no bar")]
    for number, bar in numbered.items():
        style = bar.style
        facts = [
            bar.name,
            bar.line and f"line {bar.line}",
            style.variant != "small" and style.variant,
        ]
        facts.append(style.background and f"{style.foreground} on {style.background}")
        note = printable(", ".join(str(fact) for fact in facts if fact))
        lines.append(f"{number:4}  {_bar(bar)}  " + click.style(f"[{note}]", dim=True))
        if bar.overflow:
            lines.append(f"{_INDENT}overflow: {printable(', '.join(bar.overflow))}")
        if bar.context.text:
            page = textwrap.shorten(printable(bar.context.text), 88, placeholder=" …")
            lines.append(click.style(f"{_INDENT}page: {page}", dim=True))
    return "\n".join(lines)


def finding(name: str, line: int, bar: bar_pb2.Bar, found: pattern_pb2.Finding) -> str:
    """As compilers write theirs, so that editors link to the line."""
    place = f"{name}:{line}: " if line else f"{name}: {bar.name}: " if name else ""
    advice = printable(f"{found.reason} {found.fix}")
    return f"{printable(place)}{click.style(found.rule, bold=True)}: {advice}"


def design(design: library_pb2.Design) -> str:
    origin = click.style(printable(f"[{design.app}, {design.kind}]"), dim=True)
    lines = [f"{design.id:4}  {printable(design.name)}  {origin}"]
    lines += [_INDENT + _bar(bar) for bar in design.bars]
    return "\n".join(lines + [_INDENT + design_tags(design.tags)] * bool(design.tags))


def design_tags(tags: Iterable[library_pb2.DesignTag]) -> str:
    by_origin: dict[str, list[str]] = {}
    for tag in tags:
        by_origin.setdefault("tags" if tag.origin == "owner" else tag.origin, []).append(tag.name)
    return printable("; ".join(f"{key}: {', '.join(names)}" for key, names in by_origin.items()))


def import_summary(tally: Mapping[str, int]) -> str:
    return (
        f"Added {count(tally['bars'], 'bar')} from {count(tally['added'], 'file')}."
        f" Already there: {tally['skipped']:,}. Without a bar: {tally['without_a_bar']:,}."
        f" Bad: {tally['bad']:,}."
    ) + (f" Gained tags: {tally['retagged']:,}." if tally.get("retagged") else "")


def problem(name: object, error: Exception) -> str:
    return printable(f"{name}: {getattr(error, 'strerror', None) or error}")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def icons(reply: icon_pb2.ClassifyIconsResponse, file_names: Sequence[str]) -> str:
    lines = []
    for name, icon in zip(file_names, reply.icons, strict=True):
        best, *others = (
            f"{c.label} ({c.token}) {percent(c.probability).strip()}" for c in icon.candidates
        )
        line = f"{printable(name)}: {click.style(best, bold=True)}"
        lines.append(line + click.style("".join(f", {other}" for other in others), dim=True))
    return "\n".join(lines)


def tokens(reply: gateway_pb2.ListTokensResponse) -> str:
    return "\n".join(
        f"{t.token:20}{t.label:17}{textwrap.shorten(', '.join(t.synonyms), 62, placeholder=' …')}"
        for t in reply.tokens
    )


def _block(figure: str, name: str, evidence: bar_pb2.Evidence, shown: int) -> str:
    apps = f"{evidence.app_count:,} {'app has' if evidence.app_count == 1 else 'apps have'}"
    note = f"{apps} {' '.join(map(_name, evidence.tokens))}" if evidence.app_count else ""
    return "\n".join([_heading(figure, name, note), *examples(evidence.examples[:shown])])


def _heading(figure: str, name: str, note: str = "") -> str:
    return f"{figure}  {click.style(name, bold=True)}" + (note and f"  - {note}")


def _typical(pattern: pattern_pb2.Pattern) -> str:
    return f"typically {_bar(pattern.typical[0])}"


def examples(bars: Iterable[bar_pb2.RealBar]) -> list[str]:
    lines = []
    for real in bars:
        facts = (
            ("yours", real.source) if real.in_library else (real.app_name, real.page, real.category)
        )
        origin = printable(", ".join(filter(None, facts)))
        lines.append(f"{_INDENT}{_bar(real.bar)}  " + click.style(f"[{origin}]", dim=True))
    return lines


def _bar(bar: bar_pb2.Bar) -> str:
    elements = (_name(e.token) + (e.text and f'="{printable(e.text)}"') for e in bar.elements)
    return "… " * bar.navigation_unknown + " ".join(elements)


def _name(token: str) -> str:
    return _PLAIN_NAMES.get(token, token)


def percent(share: float) -> str:
    return f"{share:4.0%}" if share >= 0.005 else " <1%"


def printable(text: str) -> str:
    """Text from a design must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda match: repr(match[0])[1:-1], text)
