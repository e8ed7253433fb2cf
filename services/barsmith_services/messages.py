"""Between protobuf messages and the models' own types. Reading a message checks it."""

from collections.abc import Iterable

import numpy as np

from barsmith.v1 import bar_pb2
from barsmith_models.bars.bar import Bar, Structure, parse_bar, structure_of
from barsmith_models.errors import InvalidInputError
from barsmith_models.text_encoder import Vector


def read_bar(message: bar_pb2.Bar) -> Bar:
    return parse_bar((element.token, element.text) for element in message.elements)


def read_structure(tokens: Iterable[str]) -> Structure:
    return structure_of(parse_bar((token, "") for token in tokens))


def read_limit(limit: int, default: int, most: int) -> int:
    if limit < 0:
        raise InvalidInputError(f"limit cannot be negative, and is {limit}")
    return min(limit or default, most)


def read_vector(values: bytes, dimensions: int) -> Vector:
    if len(values) != 4 * dimensions:
        raise InvalidInputError(f"an embedding must have {dimensions} float32 values")
    return np.frombuffer(values, "<f4")


def bar_message(bar: Bar) -> bar_pb2.Bar:
    return bar_pb2.Bar(elements=[bar_pb2.Element(token=e.token, text=e.text) for e in bar])


def structure_message(tokens: Iterable[str]) -> bar_pb2.Bar:
    return bar_pb2.Bar(elements=[bar_pb2.Element(token=token) for token in tokens])
