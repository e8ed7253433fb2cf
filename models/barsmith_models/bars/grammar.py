"""What may stand where in a well-formed bar: navigation, then content, then actions."""

from barsmith_models import limits
from barsmith_models.bars.bar import Structure
from barsmith_models.bars.vocabulary import END, VOCABULARY

OVERFLOW = "more"
CONTENT = frozenset({"title", "field", "logo"})
NAVIGATION = frozenset({"arrow_backward", "menu", "close"})

_OFFERED = frozenset(VOCABULARY) - {"other"}  # "some icon" is no advice
_OFFERED_OR_END = _OFFERED | {END}
_SAME_ACTION = {
    token: frozenset(other.token for other in VOCABULARY.values() if other.action == entry.action)
    for token, entry in VOCABULARY.items()
}


def navigation_of(structure: Structure) -> str | None:
    return structure[0] if structure and structure[0] in NAVIGATION else None


def content_start(structure: Structure) -> int:
    """Where the content is, or would be: after the navigation icon."""
    vacant = 1 if navigation_of(structure) else 0
    return next((i for i, token in enumerate(structure) if token in CONTENT), vacant)


def actions_of(structure: Structure) -> Structure:
    return tuple(token for token in structure[content_start(structure) :] if token not in CONTENT)


def insertable(before: Structure, after: Structure = ()) -> frozenset[str]:
    """The tokens that may go between two parts of a bar; `end` too, where nothing follows."""
    ending = frozenset({END} if before and not after else ())
    whole = before + after
    if (
        len(whole) >= limits.BAR_ELEMENTS
        or OVERFLOW in before
        or (not before and navigation_of(after))
    ):
        return ending

    barred = set[str]().union(*map(_SAME_ACTION.__getitem__, whole))
    if before:
        barred |= NAVIGATION - {"close"}
        # Further right, a cross clears a field or dismisses a page that has no other way out.
        if "field" not in before and (navigation_of(before) or CONTENT.intersection(after)):
            barred.add("close")
    if after:
        barred.add(OVERFLOW)
    if before[:2] == ("button", "title") and "button" not in whole[2:]:
        barred.discard("button")  # Cancel, title, Save
    if CONTENT.intersection(before) and actions_of(before):
        barred |= CONTENT
    return (_OFFERED_OR_END if ending else _OFFERED) - barred
