from barsmith.v1 import bar_pb2 as _bar_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Description(_message.Message):
    __slots__ = ("subject", "background", "other_bars")
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    BACKGROUND_FIELD_NUMBER: _ClassVar[int]
    OTHER_BARS_FIELD_NUMBER: _ClassVar[int]
    subject: str
    background: str
    other_bars: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Bar]
    def __init__(self, subject: _Optional[str] = ..., background: _Optional[str] = ..., other_bars: _Optional[_Iterable[_Union[_bar_pb2.Bar, _Mapping]]] = ...) -> None: ...

class Page(_message.Message):
    __slots__ = ("embedding", "left_out")
    EMBEDDING_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    embedding: _bar_pb2.Embedding
    left_out: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, embedding: _Optional[_Union[_bar_pb2.Embedding, _Mapping]] = ..., left_out: _Optional[_Iterable[str]] = ...) -> None: ...

class EmbedRequest(_message.Message):
    __slots__ = ("tokens", "description")
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    tokens: _containers.RepeatedScalarFieldContainer[str]
    description: Description
    def __init__(self, tokens: _Optional[_Iterable[str]] = ..., description: _Optional[_Union[Description, _Mapping]] = ...) -> None: ...

class EmbedResponse(_message.Message):
    __slots__ = ("structure", "page")
    STRUCTURE_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    structure: _bar_pb2.Embedding
    page: Page
    def __init__(self, structure: _Optional[_Union[_bar_pb2.Embedding, _Mapping]] = ..., page: _Optional[_Union[Page, _Mapping]] = ...) -> None: ...

class PredictRequest(_message.Message):
    __slots__ = ("before", "after", "description", "limit")
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    before: _containers.RepeatedScalarFieldContainer[str]
    after: _containers.RepeatedScalarFieldContainer[str]
    description: Description
    limit: int
    def __init__(self, before: _Optional[_Iterable[str]] = ..., after: _Optional[_Iterable[str]] = ..., description: _Optional[_Union[Description, _Mapping]] = ..., limit: _Optional[int] = ...) -> None: ...

class PredictResponse(_message.Message):
    __slots__ = ("suggestions", "page")
    SUGGESTIONS_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    suggestions: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Suggestion]
    page: Page
    def __init__(self, suggestions: _Optional[_Iterable[_Union[_bar_pb2.Suggestion, _Mapping]]] = ..., page: _Optional[_Union[Page, _Mapping]] = ...) -> None: ...

class DraftRequest(_message.Message):
    __slots__ = ("kept", "description", "limit")
    KEPT_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    kept: _bar_pb2.Bar
    description: Description
    limit: int
    def __init__(self, kept: _Optional[_Union[_bar_pb2.Bar, _Mapping]] = ..., description: _Optional[_Union[Description, _Mapping]] = ..., limit: _Optional[int] = ...) -> None: ...

class DraftResponse(_message.Message):
    __slots__ = ("skeletons", "page")
    SKELETONS_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    skeletons: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Skeleton]
    page: Page
    def __init__(self, skeletons: _Optional[_Iterable[_Union[_bar_pb2.Skeleton, _Mapping]]] = ..., page: _Optional[_Union[Page, _Mapping]] = ...) -> None: ...
