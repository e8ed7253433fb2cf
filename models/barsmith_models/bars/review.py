"""Finds what is wrong with a bar, says why, and mends it where it can."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from barsmith_models.bars.arrangement import action_slots, arrange, fitted, split, spoken
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.color import contrast, readable_on
from barsmith_models.bars.grammar import CONTENT, OVERFLOW, navigation_of
from barsmith_models.bars.vocabulary import VOCABULARY, label

OrderCounts = Mapping[tuple[str, str], int]
"""How many real apps put the first action before the second."""

# Android's own overflow button is 40 dp wide, so only what is clearly under that counts.
_SMALL_TARGET = 34
_ORDER_WITNESSES = 8
_ORDER_EXCEPTIONS = 0.1


@dataclass(frozen=True)
class Finding:
    position: int
    """Of the element at fault."""
    reason: str
    fix: str
    fixed: Bar | None = None
    rule: str = ""


def review(bar: Bar, orders: OrderCounts, ignored: Collection[str] = ()) -> list[Finding]:
    return [
        replace(finding, rule=name)
        for name, rule in RULES.items()
        if not {name, "all"} & {*ignored, *bar.silenced}
        for finding in rule(bar, orders)
    ]


def _too_many_actions(bar: Bar, _: OrderCounts) -> Iterator[Finding]:
    actions, slots = split(bar)[2], action_slots(bar.style.width)
    if len(actions) > slots:
        moved = arrange(replace(bar, overflow=())).overflow
        yield Finding(
            len(bar.elements) - len(actions) + slots - 1,
            f"{len(actions)} actions crowd the title: {slots} fit at {bar.style.width} dp.",
            f"Move {', '.join(moved) or 'the rest'} to the overflow.",
            fitted(bar),
        )


def _overflow_not_last(bar: Bar, _: OrderCounts) -> Iterator[Finding]:
    if OVERFLOW in bar.structure and bar.structure[-1] != OVERFLOW:
        position = bar.structure.index(OVERFLOW)
        reason = "People look for the overflow at the end of the bar."
        yield Finding(position, reason, "Move it last.", _moved(bar, position, len(bar.elements)))


def _duplicate_action(bar: Bar, _: OrderCounts) -> Iterator[Finding]:
    seen = set()
    for position, element in enumerate(bar.elements):
        # Two unknown icons may differ, and a cross after a field clears it.
        clears = element.token == "close" and "field" in bar.structure[:position]
        if element.token in {*CONTENT, "other", "expand_more"} or clears:
            continue
        action = VOCABULARY[element.token].action, element.text.casefold()
        if action in seen and (element.token != "button" or element.text):
            reason = f"{element.text or label(element.token)} is already in the bar."
            yield Finding(position, reason, "Remove it.", _swapped(bar, position))
        seen.add(action)


def _misplaced_navigation(bar: Bar, _: OrderCounts) -> Iterator[Finding]:
    structure = bar.structure
    for position, token in enumerate(structure):
        # Beside a forward arrow, a back arrow turns pages. A lone menu icon at the end is common.
        pages = token == "arrow_backward" and "arrow_forward" in structure
        end_drawer = token == "menu" and position == len(structure) - 1
        if position and token in {"arrow_backward", "menu"} and not (pages or end_drawer):
            if navigation_of(structure):
                reason = f"The bar already opens with {label(structure[0])}, and needs one way out."
                yield Finding(position, reason, "Remove it.", _swapped(bar, position))
            else:
                reason = f"{label(token)} is navigation, which people look for first in the bar."
                yield Finding(position, reason, "Move it first.", _moved(bar, position, 0))


def _small_target(bar: Bar, _: OrderCounts) -> Iterator[Finding]:
    fix = "Give it a 48 dp touch target."
    icons = [(i, e, e.box) for i, e in enumerate(bar.elements) if e.box and _is_icon(e)]
    for position, element, box in icons:
        size = box.scaled(1 / bar.pixels_per_dp)
        if element.tappable and min(size.width, size.height) < _SMALL_TARGET:
            reason = (
                f"{_name(element)} is {size.width:.0f} x {size.height:.0f} dp, and easy to miss."
            )
            yield Finding(position, reason, fix)
    # Where targets are not drawn, they can be no wider than the step from icon to icon.
    for (_first, first, left), (position, second, right) in pairwise(icons):
        step = abs(right.centre_x - left.centre_x) / bar.pixels_per_dp
        if step < _SMALL_TARGET and not (first.tappable or second.tappable):
            reason = f"{_name(second)} is {step:.0f} dp from {_name(first)}, and easy to miss."
            yield Finding(position, reason, fix)


def _weak_contrast(bar: Bar, _: OrderCounts) -> Iterator[Finding]:
    background = bar.style.background
    for position, element in enumerate(bar.elements):
        # An element that was measured and has no colour is on a background of its own.
        color = element.color or ("" if element.box else bar.style.foreground)
        # Logos and pictures are exempt, and a field has a background of its own.
        exempt = element.token in {"logo", "field", "avatar", "national_flag", "other"}
        needed = 4.5 if element.token == "button" else 3
        if background and color and not exempt and (ratio := contrast(color, background)) < needed:
            better = readable_on(background)
            yield Finding(
                position,
                f"{_name(element)} has a contrast of {ratio // 0.1 / 10}:1, and needs {needed}:1.",
                f"Draw it in {better}, or change the background.",
                _swapped(bar, position, replace(element, color=better)),
            )


def _missing_label(bar: Bar, _: OrderCounts) -> Iterator[Finding]:
    for position, element in enumerate(bar.elements):
        if element.label == "" and _is_icon(element):
            reason = f"{_name(element)} has no label, so a screen reader cannot name it."
            if element.token == "other":
                yield Finding(position, reason, "Label it with what it does.")
            else:
                fixed = _swapped(bar, position, replace(element, label=spoken(element)))
                yield Finding(position, reason, f'Label it "{spoken(element)}".', fixed)


def _unusual_order(bar: Bar, orders: OrderCounts) -> Iterator[Finding]:
    start = len(bar.elements) - len(split(bar)[2])
    actions = [(i, e.token) for i, e in enumerate(bar.elements) if i >= start and _is_icon(e)]
    for (earlier, first), (later, second) in combinations(actions, 2):
        same, opposite = orders.get((first, second), 0), orders.get((second, first), 0)
        is_rare = opposite >= _ORDER_WITNESSES and same <= _ORDER_EXCEPTIONS * (same + opposite)
        if is_rare and not {first, second} & {OVERFLOW, "other"}:
            order = f"{label(second)} before {label(first)}"
            reason = f"Of {same + opposite} real apps that have both, {opposite} put {order}."
            yield Finding(later, reason, f"Put {order}.", _moved(bar, later, earlier))


RULES: dict[str, Callable[[Bar, OrderCounts], Iterator[Finding]]] = {
    "too-many-actions": _too_many_actions,
    "overflow-not-last": _overflow_not_last,
    "duplicate-action": _duplicate_action,
    "misplaced-navigation": _misplaced_navigation,
    "small-target": _small_target,
    "weak-contrast": _weak_contrast,
    "missing-label": _missing_label,
    "unusual-order": _unusual_order,
}


def _is_icon(element: Element) -> bool:
    """A caret is left out: it decorates the title, and shares its target."""
    return element.token not in {*CONTENT, "button", "expand_more"}


def _name(element: Element) -> str:
    return f'"{element.text}"' if element.text else label(element.token)


def _swapped(bar: Bar, position: int, *replacement: Element) -> Bar:
    elements = bar.elements
    return replace(bar, elements=(*elements[:position], *replacement, *elements[position + 1 :]))


def _moved(bar: Bar, position: int, to: int) -> Bar:
    elements = list(bar.elements)
    elements.insert(to, elements.pop(position))
    return replace(bar, elements=tuple(elements))
