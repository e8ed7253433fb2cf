"""Sorts a bar's elements into the slots that every platform's bar has."""

from dataclasses import dataclass, replace

from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.grammar import CONTENT, OVERFLOW, content_start
from barsmith_models.bars.vocabulary import label


@dataclass(frozen=True)
class Arrangement:
    leading: tuple[Element, ...]
    content: tuple[Element, ...]
    actions: tuple[Element, ...]
    """Those that fit, without the overflow icon."""
    more: Element | None
    overflow: tuple[str, ...]

    @property
    def trailing(self) -> tuple[Element, ...]:
        return (*self.actions, self.more) if self.more else self.actions

    @property
    def elements(self) -> tuple[Element, ...]:
        return self.leading + self.content + self.trailing


def action_slots(width: int) -> int:
    """How many actions Android shows at this width in dp, the overflow included."""
    return 5 if width > 600 else 4 if width >= 500 else 3 if width >= 360 else 2


def spoken(element: Element) -> str:
    """The element's name, for a screen reader or a menu."""
    return element.label or element.text or label(element.token)


def split(bar: Bar) -> tuple[tuple[Element, ...], ...]:
    """Leading elements, content and actions, each in the bar's order."""
    structure = bar.structure
    start = content_start(structure)
    end = max((i + 1 for i, token in enumerate(structure) if token in CONTENT), default=start)
    if end > start and structure[end : end + 1] == ("expand_more",):  # it belongs to the title
        end += 1
    return bar.elements[:start], bar.elements[start:end], bar.elements[end:]


def arrange(bar: Bar) -> Arrangement:
    """Actions that do not fit go to the overflow, which goes last."""
    more = next((element for element in bar.elements if element.token == OVERFLOW), None)
    leading, content, actions = (
        tuple(element for element in part if element.token != OVERFLOW) for part in split(bar)
    )
    slots = action_slots(bar.style.width)
    if not (more or bar.overflow or len(actions) > slots):
        return Arrangement(leading, content, actions, None, ())
    overflow = (*map(spoken, actions[slots - 1 :]), *bar.overflow)
    return Arrangement(leading, content, actions[: slots - 1], more or Element(OVERFLOW), overflow)


def fitted(bar: Bar) -> Bar:
    arranged = arrange(bar)
    return replace(bar, elements=arranged.elements, overflow=arranged.overflow)
