"""Turns the gateway's answers into changes to a file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from barsmith import Client, Context
from barsmith.v1.pattern_pb2 import Finding
from barsmith_lsp.language import Language, Spot
from barsmith_lsp.text import Change, Edit, Text
from barsmith_models.bars.arrangement import action_slots, split
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.description import page_name
from barsmith_models.bars.grammar import CONTENT, NAVIGATION
from barsmith_models.bars.vocabulary import END, VOCABULARY
from barsmith_services.messages import bar_message, read_bar

_OFFERS = 8
_SKELETONS = 5


@dataclass(frozen=True)
class Offer:
    change: Change
    detail: str
    keywords: str
    """What may be typed to pick it."""


def offers(client: Client, language: Language, spot: Spot, context: Context) -> list[Offer]:
    """Best first."""
    found = list(_bars(client, language, spot, context)) if spot.kind == "bar" else []
    # An empty menu can take one action as well as a whole bar; an empty `topBar` cannot.
    if spot.kind != "bar" or spot.bar.elements:
        found += _elements(client, language, spot, context)
    return list({offer.change.title: offer for offer in found if offer.change.title}.values())


def _elements(client: Client, language: Language, spot: Spot, context: Context) -> Iterator[Offer]:
    is_menu = not spot.bar.navigation_known
    bar, position = spot.bar, spot.position
    if is_menu:  # most screens have a back arrow, and the model expects to be told
        bar, position = (
            replace(bar, elements=(Element("arrow_backward"), *bar.elements)),
            position + 1,
        )
    position -= bar.structure[position - 1 : position] == ("more",)
    reply = client.complete(bar_message(bar), context, position=position, limit=2 * _OFFERS)
    unfit = {END, *CONTENT, *(["more"] if is_menu else [])}
    fitting = [s for s in reply.suggestions if s.token not in unfit]
    if spot.kind == "navigation":
        fitting = [s for s in fitting if s.token in NAVIGATION]
    for suggestion in fitting[:_OFFERS]:
        entry, apps = VOCABULARY[suggestion.token], suggestion.evidence.app_count
        yield Offer(
            language.with_element(spot, Element(suggestion.token)),
            f"{suggestion.probability:.0%} · in {apps} real app{'s' * (apps != 1)}",
            " ".join([entry.label, *entry.synonyms[:3], "IconButton", "<item"]),
        )


def _bars(client: Client, language: Language, spot: Spot, context: Context) -> Iterator[Offer]:
    title = Element("title", page_name(spot.bar.name).capitalize())
    kept = bar_message(replace(spot.bar, elements=(title,)))
    for skeleton in client.generate(context, keep=kept, limit=_SKELETONS).skeletons:
        change = language.with_bar(spot, read_bar(skeleton.bar))
        yield Offer(
            change, f"Whole bar · {skeleton.probability:.0%}", f"{change.title} TopAppBar <item"
        )


def fixes(language: Language, text: Text, bar: Bar, finding: Finding) -> list[Change]:
    silence = Change(f"Ignore {finding.rule} here", [language.silencing(bar, finding.rule)])
    fix = _fix(language, text, bar, finding) if finding.HasField("fixed") else None
    return [fix, silence] if fix else [silence]


def _fix(language: Language, text: Text, bar: Bar, finding: Finding) -> Change | None:
    """Edits the user's own code, so that its handlers stay as they are."""
    element, fixed = bar.elements[finding.position], read_bar(finding.fixed)
    if finding.rule == "missing-label":
        return language.labelling(element, fixed.elements[finding.position].label or "")
    if finding.rule == "too-many-actions":
        return language.overflowing(list(split(bar)[2][action_slots(bar.style.width) - 1 :]))

    span, title = language.span_of(element), finding.fix.rstrip(".")
    if not span:
        return None
    if len(fixed.elements) < len(bar.elements):
        return Change(title, [text.removal(*span)])
    to = next(
        i
        for i, e in enumerate(fixed.elements)
        if (e.token, e.line) == (element.token, element.line)
    )
    other = language.span_of(bar.elements[to])
    # An overflow's menu would have to move with its button, and navigation changes slot.
    if not other or finding.rule != "unusual-order":
        return None
    moved = text.joined([text.source[slice(*span)], ""], other[0])
    return Change(title, [Edit(other[0], other[0], moved), text.removal(*span)])
