"""What a page is about, in the words of its code. A bar is never its own context."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from barsmith_models.bars.vocabulary import words
from barsmith_models.formats.readers.code.tree import Code
from barsmith_models.formats.readers.code.values import Value

_MOST = 40
_MOST_SHOWN = 25
_MOST_TEXTS = 60
_PLUMBING = frozenset(Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split())
# Not on the page until something opens it, and that is often one of the bar's actions.
_OPENED_LATER = re.compile(
    r"(?i)dialog|sheet|alert|popover|popup|dropdown|snackbar|toast|Cover$|Destination$|^file[EI]"
)
_SHOWS_TEXT = re.compile(r"\w*Text|Label|Section|Toggle|Button|TextField|Picker")
_TEXT_ARGUMENTS = r"text|title|label|(hint|label)Text|subtitle|message|description"


def page_words(
    page: Sequence[Value], bars: Collection[Code], string: Callable[[Value | None], str | None]
) -> str:
    """Up to 40 distinct words of a page's members: those it shows, then its commonest names."""
    apart = _apart(page, bars)
    used = {code.name.lstrip("$") for code in apart if code.kind != "text"}
    shown: list[str] = []
    names: Counter[str] = Counter()
    for value in (value for member in page for value in member.descendants(apart.__contains__)):
        code = value.code
        if code.kind == "call" and len(shown) < _MOST_TEXTS:
            text = value.argument(_TEXT_ARGUMENTS, 0 if _SHOWS_TEXT.fullmatch(code.name) else None)
            if text and text.code not in apart:
                shown += filter(None, [string(text)])
        if code.kind in {"name", "call", "let"} and code.name.lstrip("$") not in used:
            names[code.name[:100]] += 1
    counts: Counter[str] = Counter()
    for name, count in names.items():
        counts.update(dict.fromkeys(_telling(name), count))
    first = list(dict.fromkeys(word for text in shown for word in _telling(text)))[:_MOST_SHOWN]
    return " ".join(list(dict.fromkeys([*first, *(w for w, _ in counts.most_common())]))[:_MOST])


def _apart(page: Sequence[Value], bars: Collection[Code]) -> set[Code]:
    """The bars' code, the handlers and variables that it uses, and what an action may open."""
    everything = list(dict.fromkeys(code for member in page for code in member.code.descendants()))
    holders: set[Code] = set()
    for code in reversed(everything):
        if any(child in bars or child in holders for child in code.children):
            holders.add(code)
    bodies: dict[str, list[Code]] = {}
    for member in page:
        if member.code not in holders:
            bodies.setdefault(member.within.name, []).append(member.code)
    for code in everything:
        if code.kind == "let" and code not in holders:
            bodies.setdefault(code.name, []).append(code)
    apart: set[Code] = set()

    def set_apart(pending: list[Code]) -> None:
        for code in pending:
            if code not in apart:
                apart.add(code)
                pending += code.children
                pending += bodies.pop(code.name, ()) if code.kind != "text" else ()

    set_apart(list(bars))
    flags = {code.name for code in apart if code.kind == "set"} - {"", "value"}
    flags |= {code.receiver.name for code in apart if code.receiver and code.name == "toggle"}
    for code in everything:
        tests = code.parts[:1] if code.kind == "choice" else code.arguments
        is_flagged = any(not flags.isdisjoint(name.lstrip("$") for name in t.path) for t in tests)
        if code.kind == "choice" and is_flagged:
            set_apart(list(code.parts[:2]))
        elif code.kind == "call" and (is_flagged or _OPENED_LATER.search(code.subject[:100])):
            set_apart(code.arguments if code.receiver else [code])  # a modifier's view stays
    return apart


def _telling(text: str) -> list[str]:
    if re.search(r"@|://", text):
        return []
    return [w for w in words(text) if 2 < len(w) <= 20 and w.isalpha() and w not in _PLUMBING]
