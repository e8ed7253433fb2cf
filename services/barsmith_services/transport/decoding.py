"""Turns a request's bytes into its message, unless that would take far more memory than they do."""

from collections.abc import Iterator

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import DecodeError, Message

from barsmith_models.errors import InvalidInputError

VALUES = 2_000_000
"""In one request. An empty bar takes two bytes to send, and about a hundred once it is parsed."""
_VALUES_PER_MESSAGE = 4
_SURELY_WITHIN_BYTES = VALUES * 2 // _VALUES_PER_MESSAGE
_TOO_MANY = f"too many values in the request: the limit is {VALUES:,}"

_VARINT, _FIXED_64, _DELIMITED, _FIXED_32 = 0, 1, 2, 5
_DEEPEST = 100  # protobuf's own limit


def from_binary(data: bytes, kind: type[Message]) -> Message:
    try:
        if len(data) > _SURELY_WITHIN_BYTES:
            values = 0
            for count in _values(memoryview(data), kind.DESCRIPTOR, _DEEPEST):  # type: ignore[arg-type]
                values += count
                if values > VALUES:
                    raise InvalidInputError(_TOO_MANY)
        return kind.FromString(data)
    except DecodeError as error:
        raise InvalidInputError(str(error)) from None


def from_json(data: bytes, kind: type[Message]) -> Message:
    from google.protobuf import json_format  # gRPC alone has no use for it

    if len(data) > _SURELY_WITHIN_BYTES:
        values = data.count(b",") + data.count(b"[") + data.count(b"{") * (_VALUES_PER_MESSAGE - 1)
        if values > VALUES:
            raise InvalidInputError(_TOO_MANY)
    try:
        return json_format.Parse(data, kind(), ignore_unknown_fields=True)
    except (json_format.ParseError, UnicodeError) as error:
        raise InvalidInputError(str(error)[:500]) from None


def _values(data: memoryview, message: Descriptor, depth: int) -> Iterator[int]:
    """Walks the wire format, stepping over strings and bytes."""
    at = 0
    while at < len(data):
        yield 1
        key, at = _varint(data, at)
        number, wire_type = divmod(key, 8)
        if wire_type == _VARINT:
            _, at = _varint(data, at)
        elif wire_type in (_FIXED_32, _FIXED_64):
            at += 4 if wire_type == _FIXED_32 else 8
        elif wire_type == _DELIMITED and depth and number <= 2**29:
            size, start = _varint(data, at)
            at = start + size
            field = message.fields_by_number.get(number)
            if field and field.message_type:
                yield _VALUES_PER_MESSAGE - 1
                yield from _values(data[start:at], field.message_type, depth - 1)
            elif field and field.type not in (FieldDescriptor.TYPE_BYTES, field.TYPE_STRING):
                yield size // 4  # packed numbers
        else:
            raise DecodeError("the request is not a protobuf message")


def _varint(data: memoryview, at: int) -> tuple[int, int]:
    value = 0
    for index, byte in enumerate(data[at : at + 10]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, at + index + 1
    raise DecodeError("the request is cut short")
