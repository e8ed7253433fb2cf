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
    used, switches = _reach(page, bars)

    def belongs_to_a_bar(code: Code) -> bool:
        if code in bars or (code.kind in {"let", "set"} and code.name in used):
            return True
        tests = code.parts[0].descendants() if code.kind == "choice" else code.arguments
        if code.kind in {"choice", "call"} and any(t.name.lstrip("$") in switches for t in tests):
            return code.kind == "choice" or not code.receiver
        return (
            code.kind == "call" and bool(_OPENED_LATER.search(code.subject)) and not code.receiver
        )

    shown: list[str] = []
    names: Counter[str] = Counter()
    later: set[Code] = set()
    for member in (member for member in page if member.within.name not in used):
        for value in member.descendants(lambda code: code in later or belongs_to_a_bar(code)):
            code = value.code
            if code.kind == "call" and _OPENED_LATER.search(code.name):
                later.update(code.arguments)  # of a modifier, whose view stays
            elif code.kind == "call" and len(shown) < _MOST_TEXTS:
                text = value.argument(
                    _TEXT_ARGUMENTS, 0 if _SHOWS_TEXT.fullmatch(code.name) else None
                )
                if text and text.code not in bars:
                    shown += filter(None, [string(text)])
            if code.kind in {"name", "call", "let"} and code.name.lstrip("$") not in used:
                names[code.name[:100]] += 1
    counts: Counter[str] = Counter()
    for name, count in names.items():
        counts.update(dict.fromkeys(_telling(name), count))
    first = list(dict.fromkeys(word for text in shown for word in _telling(text)))[:_MOST_SHOWN]
    return " ".join(list(dict.fromkeys([*first, *(w for w, _ in counts.most_common())]))[:_MOST])


def _reach(page: Sequence[Value], bars: Collection[Code]) -> tuple[set[str], set[str]]:
    """The names that the bars use, also through the page's handlers, and those that they set."""
    bodies: dict[str, list[Code]] = {}
    holders = set()
    for member in page:
        bodies.setdefault(member.within.name, []).append(member.code)
        for code in member.code.descendants():
            if code in bars:
                holders.add(member.within.name)
            elif code.kind == "let":
                bodies.setdefault(code.name, []).append(code)
    used: set[str] = set()
    switches: set[str] = set()
    pending = list(bars)
    for start in pending:
        for code in start.descendants():
            if code.kind == "set" or (code.name == "toggle" and code.receiver):
                switches.add(code.receiver.name if code.receiver else code.name)
            if code.kind != "text" and code.name not in used and code.name not in holders:
                used.add(code.name)
                pending += bodies.get(code.name, ())
    return used - {""}, switches - {"", "value"}


def _telling(text: str) -> list[str]:
    if re.search(r"@|://", text):
        return []
    return [w for w in words(text) if 2 < len(w) <= 20 and w.isalpha() and w not in _PLUMBING]
