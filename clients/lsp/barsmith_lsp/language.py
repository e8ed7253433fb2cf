"""What the server needs to know of each kind of file."""

from dataclasses import dataclass
from typing import Literal, Protocol

from barsmith_lsp.text import Change, Edit
from barsmith_models.bars.bar import Bar, Element

Span = tuple[int, int]
Kind = Literal["navigation", "action", "bar"]


@dataclass(frozen=True)
class Spot:
    """A place where the cursor can be offered something."""

    kind: Kind
    typed: Span
    """What has been typed of it so far."""
    bar: Bar
    position: int = 0


class Language(Protocol):
    def bars(self) -> list[Bar]: ...

    def spot(self, offset: int) -> Spot | None: ...

    def with_element(self, spot: Spot, element: Element) -> Change: ...

    def with_bar(self, spot: Spot, bar: Bar) -> Change: ...

    def span_of(self, element: Element) -> Span | None:
        """The code that draws just this element, if it stands in this file."""

    def labelling(self, element: Element, label: str) -> Change | None: ...

    def overflowing(self, elements: list[Element]) -> Change | None:
        """Moves these actions to the overflow menu."""

    def silencing(self, bar: Bar, rule: str) -> Edit: ...
