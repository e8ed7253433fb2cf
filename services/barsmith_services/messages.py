"""Between protobuf messages and the models' own types. Reading a message checks it."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from barsmith.v1 import bar_pb2
from barsmith.v1.sequence_pb2 import Description
from barsmith_models import limits
from barsmith_models.bars.bar import PHONE_WIDTH, Bar, Element, Structure, Style, Variant
from barsmith_models.bars.description import describe
from barsmith_models.bars.geometry import Box
from barsmith_models.bars.vocabulary import resolve
from barsmith_models.errors import InvalidInputError
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.text_encoder import Vector

_PLAIN = Style()
_NO_CONTEXT = bar_pb2.Context()


def read_bar(message: bar_pb2.Bar) -> Bar:
    limits.require_within(limits.BAR_ELEMENTS, len(message.elements), "elements in the bar")
    limits.require_within(limits.OVERFLOW_ITEMS, len(message.overflow), "overflow items")
    if not 0 <= message.pixels_per_dp < math.inf:
        raise InvalidInputError("pixels_per_dp must be a positive number")
    return Bar(
        tuple(map(_element, message.elements)),
        tuple(map(_text, message.overflow)),
        _style(message.style) if message.HasField("style") else _PLAIN,
        navigation_known=not message.navigation_unknown,
        name=_text(message.name),
        page_text=read_context(message.context),
        box=_box(message),
        pixels_per_dp=message.pixels_per_dp or 1,
        line=message.line,
        silenced=frozenset(message.silenced),
    )


def read_context(message: bar_pb2.Context) -> str:
    text = message.text
    longest = max(len(text), len(message.page_text))
    limits.require_within(limits.CONTEXT_CHARACTERS, longest, "characters of context")
    return text


def read_name(name: str) -> str:
    limits.require_within(limits.NAME_CHARACTERS, len(name), "characters in a name")
    if "\0" in name:  # PostgreSQL's text cannot hold it
        raise InvalidInputError("a name cannot hold a NUL character")
    return name


def read_structure(tokens: Sequence[str]) -> Structure:
    limits.require_within(limits.BAR_ELEMENTS, len(tokens), "elements in the bar")
    return tuple(map(_token, tokens[:]))


def read_limit(limit: int, default: int, most: int) -> int:
    if limit < 0:
        raise InvalidInputError(f"limit cannot be negative, and is {limit}")
    return min(limit or default, most)


def read_vector(values: bytes, dimensions: int) -> Vector:
    if len(values) != 4 * dimensions:
        raise InvalidInputError(f"an embedding must have {dimensions} float32 values")
    return np.frombuffer(values, "<f4")


def bar_message(bar: Bar) -> bar_pb2.Bar:
    message = bar_pb2.Bar(
        overflow=bar.overflow,
        navigation_unknown=not bar.navigation_known,
        name=bar.name,
        context=bar_pb2.Context(text=bar.page_text) if bar.page_text else None,
        box=bar.box and bar.box._asdict(),
        pixels_per_dp=bar.pixels_per_dp if bar.box else 0,
        line=bar.line,
        silenced=sorted(bar.silenced),
    )
    for element in bar.elements:
        message.elements.add(
            token=element.token,
            text=element.text,
            label=element.label,
            box=element.box and element.box._asdict(),
            tappable=element.tappable,
            color=element.color,
            line=element.line,
            layer_ids=element.layer_ids,
        )
    if bar.style != _PLAIN:
        message.style.MergeFrom(
            bar_pb2.Style(**{f: getattr(bar.style, f) for f in Style.__slots__})
        )
    return message


def description_message(bar: Bar, context: bar_pb2.Context = _NO_CONTEXT) -> Description:
    subject, background = describe(bar, read_context(context), context.page_text)
    return Description(subject=subject, background=background, other_bars=context.other_bars)


@lru_cache(4096)
def real_bar_message(real: RealBar) -> bar_pb2.RealBar:
    return bar_pb2.RealBar(
        bar=bar_message(real.bar),
        app=real.app,
        app_name=real.app_name,
        category=real.category,
        page=real.page,
        source=real.source,
    )


def structure_message(tokens: Iterable[str]) -> bar_pb2.Bar:
    return bar_pb2.Bar(elements=[bar_pb2.Element(token=token) for token in tokens])


@lru_cache(1024)
def _token(name: str) -> str:
    return resolve(_text(name))


@lru_cache(1024)
def _bare_element(name: str) -> Element:
    return Element(_token(name))


def _element(message: bar_pb2.Element) -> Element:
    if (token := message.token) and len(message.ListFields()) == 1:  # most are, so build them once
        return _bare_element(token)
    return Element(
        _token(token),
        _text(message.text),
        _text(message.label) if message.HasField("label") else None,
        _box(message),
        message.tappable,
        _color(message.color),
        message.line,
        tuple(message.layer_ids),
    )


def _style(message: bar_pb2.Style) -> Style:
    variant = message.variant.lower().replace("centred", "centered") or Variant.SMALL
    if variant not in list(Variant):
        raise InvalidInputError(f"the variant must be one of {', '.join(Variant)}")
    width = message.width or PHONE_WIDTH
    if width not in limits.WIDTHS:
        raise InvalidInputError(
            f"the width must be from {limits.WIDTHS[0]} to {limits.WIDTHS[-1]} dp"
        )
    background, foreground = _color(message.background), _color(message.foreground)
    return Style(
        Variant(variant), message.dark, message.right_to_left, width, background, foreground
    )


def _box(owner: bar_pb2.Bar | bar_pb2.Element) -> Box | None:
    box = owner.box
    return Box(box.left, box.top, box.right, box.bottom) if owner.HasField("box") else None


def _text(text: str) -> str:
    limits.require_within(limits.ELEMENT_TEXT_CHARACTERS, len(text), "characters in an element")
    return text


def _color(text: str) -> str:
    if not text:
        return ""
    if not (match := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", text.lower())):
        raise InvalidInputError(f"{text[:20]!r} is not a colour such as #6750a4")
    return "#" + "".join(digit * (6 // len(match[1])) for digit in match[1])
