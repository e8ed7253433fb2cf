"""Which part of a bar the cursor is in, told from brackets alone since the code is half typed."""

import re

from barsmith_lsp.language import Kind
from barsmith_models.formats.readers import compose as reader
from barsmith_models.formats.readers import kotlin

_PASS_THROUGH = frozenset({"if", "else", "when", "->", "let", "Row"})
_SLOTS: dict[str, Kind] = {"actions": "action", "navigationIcon": "navigation", "topBar": "bar"}


def slot_after(before: str) -> Kind | None:
    """The slot that code would go into after this; None in a string, comment or any other block."""
    # Each open bracket, with the code that leads up to it, less that code's own arguments.
    stack: list[tuple[str, str]] = []
    head, done = "", 0
    for match in kotlin.LEXEMES.finditer(before + "\0"):
        if match.end() > len(before):
            return None
        head, done = (head + before[done : match.start()])[-200:], match.end()
        if match["bracket"] and match[0] in "({[":
            stack.append((match[0], head))
            head = ""
        elif match["bracket"] and stack:
            head = stack.pop()[1] + ("" if match[0] == ")" else ";")
    for bracket, head in reversed(stack):
        owner = re.search(r"(\w+|->)\s*(=)?\s*$", head)
        if bracket != "{" or not owner:
            return None
        if owner[2]:
            return _SLOTS.get(owner[1])
        if owner[1] not in _PASS_THROUGH:
            is_call = not re.search(r"\bfun\s+\w+\s*$", head)
            return "action" if is_call and reader.BAR_NAME.fullmatch(owner[1]) else None
    return None
