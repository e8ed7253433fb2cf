from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Element(_message.Message):
    __slots__ = ("token", "text")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    token: str
    text: str
    def __init__(self, token: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class Bar(_message.Message):
    __slots__ = ("elements",)
    ELEMENTS_FIELD_NUMBER: _ClassVar[int]
    elements: _containers.RepeatedCompositeFieldContainer[Element]
    def __init__(self, elements: _Optional[_Iterable[_Union[Element, _Mapping]]] = ...) -> None: ...

class Context(_message.Message):
    __slots__ = ("text",)
    TEXT_FIELD_NUMBER: _ClassVar[int]
    text: str
    def __init__(self, text: _Optional[str] = ...) -> None: ...

class RealBar(_message.Message):
    __slots__ = ("bar", "app", "app_name", "category", "page", "source", "navigation_unknown")
    BAR_FIELD_NUMBER: _ClassVar[int]
    APP_FIELD_NUMBER: _ClassVar[int]
    APP_NAME_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    NAVIGATION_UNKNOWN_FIELD_NUMBER: _ClassVar[int]
    bar: Bar
    app: str
    app_name: str
    category: str
    page: str
    source: str
    navigation_unknown: bool
    def __init__(self, bar: _Optional[_Union[Bar, _Mapping]] = ..., app: _Optional[str] = ..., app_name: _Optional[str] = ..., category: _Optional[str] = ..., page: _Optional[str] = ..., source: _Optional[str] = ..., navigation_unknown: _Optional[bool] = ...) -> None: ...

class Evidence(_message.Message):
    __slots__ = ("tokens", "bar_count", "app_count", "examples")
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    BAR_COUNT_FIELD_NUMBER: _ClassVar[int]
    APP_COUNT_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    tokens: _containers.RepeatedScalarFieldContainer[str]
    bar_count: int
    app_count: int
    examples: _containers.RepeatedCompositeFieldContainer[RealBar]
    def __init__(self, tokens: _Optional[_Iterable[str]] = ..., bar_count: _Optional[int] = ..., app_count: _Optional[int] = ..., examples: _Optional[_Iterable[_Union[RealBar, _Mapping]]] = ...) -> None: ...

class Suggestion(_message.Message):
    __slots__ = ("token", "probability", "label", "evidence")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    token: str
    probability: float
    label: str
    evidence: Evidence
    def __init__(self, token: _Optional[str] = ..., probability: _Optional[float] = ..., label: _Optional[str] = ..., evidence: _Optional[_Union[Evidence, _Mapping]] = ...) -> None: ...

class Skeleton(_message.Message):
    __slots__ = ("bar", "probability", "evidence")
    BAR_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    bar: Bar
    probability: float
    evidence: Evidence
    def __init__(self, bar: _Optional[_Union[Bar, _Mapping]] = ..., probability: _Optional[float] = ..., evidence: _Optional[_Union[Evidence, _Mapping]] = ...) -> None: ...

class Embedding(_message.Message):
    __slots__ = ("values", "model_version")
    VALUES_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    values: bytes
    model_version: str
    def __init__(self, values: _Optional[bytes] = ..., model_version: _Optional[str] = ...) -> None: ...
