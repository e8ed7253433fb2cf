"""Replies as text for a terminal. Bars are written as they can be typed back in."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from barsmith.v1 import bar_pb2, gateway_pb2, icon_pb2, pattern_pb2

_PLAIN_NAMES = {"arrow_backward": "back"}
_INDENT = " " * 6


def suggestions(reply: gateway_pb2.CompleteResponse) -> str:
    blocks = []
    for suggestion in reply.suggestions:
        name = f"{suggestion.label} ({_name(suggestion.token)})"
        blocks.append(_block(_percent(suggestion.probability), name, suggestion.evidence, 1))
    return "\n".join(blocks) or "Nothing can go there."


def skeletons(reply: gateway_pb2.GenerateResponse) -> str:
    return "\n".join(
        _block(_percent(skeleton.probability), _bar(skeleton.bar), skeleton.evidence, 1)
        for skeleton in reply.skeletons
    )


def matches(reply: gateway_pb2.SearchResponse) -> str:
    return "\n".join(
        _block(f"{match.similarity:.2f}", _bar(match.bar), match.evidence, 3)
        for match in reply.matches
    )


def recommendations(reply: gateway_pb2.RecommendResponse) -> str:
    return "\n".join(
        "\n".join([_heading(_percent(p.score), p.name, _typical(p)), *_examples(p.examples)])
        for p in reply.patterns
    )


def patterns(reply: gateway_pb2.ListPatternsResponse) -> str:
    return "\n".join(
        "\n".join([_heading(_percent(p.share), p.name), *(_INDENT + _bar(b) for b in p.typical)])
        for p in reply.patterns
    )


def icons(reply: icon_pb2.ClassifyIconsResponse, file_names: Sequence[str]) -> str:
    lines = []
    for name, icon in zip(file_names, reply.icons, strict=True):
        best, *others = (
            f"{c.label} ({c.token}) {_percent(c.probability).strip()}" for c in icon.candidates
        )
        line = f"{_printable(name)}: {click.style(best, bold=True)}"
        lines.append(line + click.style("".join(f", {other}" for other in others), dim=True))
    return "\n".join(lines)


def tokens(reply: gateway_pb2.ListTokensResponse) -> str:
    return "\n".join(
        f"{t.token:20}{t.label:17}{textwrap.shorten(', '.join(t.synonyms), 62, placeholder=' …')}"
        for t in reply.tokens
    )


def _block(figure: str, name: str, evidence: bar_pb2.Evidence, examples: int) -> str:
    apps = f"{evidence.app_count:,} {'app has' if evidence.app_count == 1 else 'apps have'}"
    note = f"{apps} {' '.join(map(_name, evidence.tokens))}" if evidence.app_count else ""
    return "\n".join([_heading(figure, name, note), *_examples(evidence.examples[:examples])])


def _heading(figure: str, name: str, note: str = "") -> str:
    return f"{figure}  {click.style(name, bold=True)}" + (note and f"  - {note}")


def _typical(pattern: pattern_pb2.Pattern) -> str:
    return f"typically {_bar(pattern.typical[0])}"


def _examples(bars: Iterable[bar_pb2.RealBar]) -> list[str]:
    lines = []
    for real in bars:
        origin = _printable(", ".join(filter(None, (real.app_name, real.page, real.category))))
        bar = f"… {_bar(real.bar)}" if real.navigation_unknown else _bar(real.bar)
        lines.append(f"{_INDENT}{bar}  " + click.style(f"[{origin}]", dim=True))
    return lines


def _bar(bar: bar_pb2.Bar) -> str:
    return " ".join(_name(e.token) + (e.text and f'="{_printable(e.text)}"') for e in bar.elements)


def _name(token: str) -> str:
    return _PLAIN_NAMES.get(token, token)


def _percent(share: float) -> str:
    return f"{share:4.0%}" if share >= 0.005 else " <1%"


def _printable(text: str) -> str:
    """Text from a design must not steer the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
