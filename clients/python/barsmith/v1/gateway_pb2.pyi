from barsmith.v1 import bar_pb2 as _bar_pb2
from barsmith.v1 import icon_pb2 as _icon_pb2
from barsmith.v1 import library_pb2 as _library_pb2
from barsmith.v1 import pattern_pb2 as _pattern_pb2
from barsmith.v1 import tag_pb2 as _tag_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CompleteRequest(_message.Message):
    __slots__ = ("bar", "context", "limit", "position")
    BAR_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    bar: _bar_pb2.Bar
    context: _bar_pb2.Context
    limit: int
    position: int
    def __init__(self, bar: _Optional[_Union[_bar_pb2.Bar, _Mapping]] = ..., context: _Optional[_Union[_bar_pb2.Context, _Mapping]] = ..., limit: _Optional[int] = ..., position: _Optional[int] = ...) -> None: ...

class CompleteResponse(_message.Message):
    __slots__ = ("suggestions", "left_out")
    SUGGESTIONS_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    suggestions: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Suggestion]
    left_out: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, suggestions: _Optional[_Iterable[_Union[_bar_pb2.Suggestion, _Mapping]]] = ..., left_out: _Optional[_Iterable[str]] = ...) -> None: ...

class GenerateRequest(_message.Message):
    __slots__ = ("context", "bar", "limit")
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    BAR_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    context: _bar_pb2.Context
    bar: _bar_pb2.Bar
    limit: int
    def __init__(self, context: _Optional[_Union[_bar_pb2.Context, _Mapping]] = ..., bar: _Optional[_Union[_bar_pb2.Bar, _Mapping]] = ..., limit: _Optional[int] = ...) -> None: ...

class GenerateResponse(_message.Message):
    __slots__ = ("skeletons", "left_out")
    SKELETONS_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    skeletons: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Skeleton]
    left_out: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, skeletons: _Optional[_Iterable[_Union[_bar_pb2.Skeleton, _Mapping]]] = ..., left_out: _Optional[_Iterable[str]] = ...) -> None: ...

class SearchRequest(_message.Message):
    __slots__ = ("bar", "context", "limit")
    BAR_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    bar: _bar_pb2.Bar
    context: _bar_pb2.Context
    limit: int
    def __init__(self, bar: _Optional[_Union[_bar_pb2.Bar, _Mapping]] = ..., context: _Optional[_Union[_bar_pb2.Context, _Mapping]] = ..., limit: _Optional[int] = ...) -> None: ...

class SearchResponse(_message.Message):
    __slots__ = ("matches", "left_out")
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[_pattern_pb2.Match]
    left_out: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, matches: _Optional[_Iterable[_Union[_pattern_pb2.Match, _Mapping]]] = ..., left_out: _Optional[_Iterable[str]] = ...) -> None: ...

class RecommendRequest(_message.Message):
    __slots__ = ("context", "limit")
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    context: _bar_pb2.Context
    limit: int
    def __init__(self, context: _Optional[_Union[_bar_pb2.Context, _Mapping]] = ..., limit: _Optional[int] = ...) -> None: ...

class RecommendResponse(_message.Message):
    __slots__ = ("patterns", "left_out")
    PATTERNS_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    patterns: _containers.RepeatedCompositeFieldContainer[_pattern_pb2.Pattern]
    left_out: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, patterns: _Optional[_Iterable[_Union[_pattern_pb2.Pattern, _Mapping]]] = ..., left_out: _Optional[_Iterable[str]] = ...) -> None: ...

class CompareBarsRequest(_message.Message):
    __slots__ = ("bars",)
    BARS_FIELD_NUMBER: _ClassVar[int]
    bars: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Bar]
    def __init__(self, bars: _Optional[_Iterable[_Union[_bar_pb2.Bar, _Mapping]]] = ...) -> None: ...

class CompareBarsResponse(_message.Message):
    __slots__ = ("disagreements",)
    DISAGREEMENTS_FIELD_NUMBER: _ClassVar[int]
    disagreements: _containers.RepeatedCompositeFieldContainer[Disagreement]
    def __init__(self, disagreements: _Optional[_Iterable[_Union[Disagreement, _Mapping]]] = ...) -> None: ...

class Disagreement(_message.Message):
    __slots__ = ("topic", "choices")
    class Choice(_message.Message):
        __slots__ = ("description", "bars")
        DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
        BARS_FIELD_NUMBER: _ClassVar[int]
        description: str
        bars: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, description: _Optional[str] = ..., bars: _Optional[_Iterable[int]] = ...) -> None: ...
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    topic: str
    choices: _containers.RepeatedCompositeFieldContainer[Disagreement.Choice]
    def __init__(self, topic: _Optional[str] = ..., choices: _Optional[_Iterable[_Union[Disagreement.Choice, _Mapping]]] = ...) -> None: ...

class WriteBarRequest(_message.Message):
    __slots__ = ("bar", "format")
    BAR_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    bar: _bar_pb2.Bar
    format: str
    def __init__(self, bar: _Optional[_Union[_bar_pb2.Bar, _Mapping]] = ..., format: _Optional[str] = ...) -> None: ...

class WriteBarResponse(_message.Message):
    __slots__ = ("files",)
    FILES_FIELD_NUMBER: _ClassVar[int]
    files: _containers.RepeatedCompositeFieldContainer[_bar_pb2.File]
    def __init__(self, files: _Optional[_Iterable[_Union[_bar_pb2.File, _Mapping]]] = ...) -> None: ...

class ListTokensRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListTokensResponse(_message.Message):
    __slots__ = ("tokens",)
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    tokens: _containers.RepeatedCompositeFieldContainer[Token]
    def __init__(self, tokens: _Optional[_Iterable[_Union[Token, _Mapping]]] = ...) -> None: ...

class Token(_message.Message):
    __slots__ = ("token", "label", "synonyms", "outlines", "directional")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    SYNONYMS_FIELD_NUMBER: _ClassVar[int]
    OUTLINES_FIELD_NUMBER: _ClassVar[int]
    DIRECTIONAL_FIELD_NUMBER: _ClassVar[int]
    token: str
    label: str
    synonyms: _containers.RepeatedScalarFieldContainer[str]
    outlines: _containers.RepeatedScalarFieldContainer[str]
    directional: bool
    def __init__(self, token: _Optional[str] = ..., label: _Optional[str] = ..., synonyms: _Optional[_Iterable[str]] = ..., outlines: _Optional[_Iterable[str]] = ..., directional: _Optional[bool] = ...) -> None: ...
