from barsmith.v1 import bar_pb2 as _bar_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Design(_message.Message):
    __slots__ = ("id", "name", "app", "kind", "digest", "imported_at", "bars", "tags", "text", "thumbnail", "appearance", "tagged")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    APP_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    IMPORTED_AT_FIELD_NUMBER: _ClassVar[int]
    BARS_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    THUMBNAIL_FIELD_NUMBER: _ClassVar[int]
    APPEARANCE_FIELD_NUMBER: _ClassVar[int]
    TAGGED_FIELD_NUMBER: _ClassVar[int]
    id: int
    name: str
    app: str
    kind: str
    digest: str
    imported_at: str
    bars: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Bar]
    tags: _containers.RepeatedCompositeFieldContainer[DesignTag]
    text: str
    thumbnail: bytes
    appearance: _bar_pb2.Embedding
    tagged: bool
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., app: _Optional[str] = ..., kind: _Optional[str] = ..., digest: _Optional[str] = ..., imported_at: _Optional[str] = ..., bars: _Optional[_Iterable[_Union[_bar_pb2.Bar, _Mapping]]] = ..., tags: _Optional[_Iterable[_Union[DesignTag, _Mapping]]] = ..., text: _Optional[str] = ..., thumbnail: _Optional[bytes] = ..., appearance: _Optional[_Union[_bar_pb2.Embedding, _Mapping]] = ..., tagged: _Optional[bool] = ...) -> None: ...

class DesignTag(_message.Message):
    __slots__ = ("name", "origin", "probability")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    name: str
    origin: str
    probability: float
    def __init__(self, name: _Optional[str] = ..., origin: _Optional[str] = ..., probability: _Optional[float] = ...) -> None: ...

class ImportDesignRequest(_message.Message):
    __slots__ = ("file", "design", "app", "page_text", "tags", "skip_tagging")
    FILE_FIELD_NUMBER: _ClassVar[int]
    DESIGN_FIELD_NUMBER: _ClassVar[int]
    APP_FIELD_NUMBER: _ClassVar[int]
    PAGE_TEXT_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    SKIP_TAGGING_FIELD_NUMBER: _ClassVar[int]
    file: _bar_pb2.DesignFile
    design: Design
    app: str
    page_text: bool
    tags: _containers.RepeatedScalarFieldContainer[str]
    skip_tagging: bool
    def __init__(self, file: _Optional[_Union[_bar_pb2.DesignFile, _Mapping]] = ..., design: _Optional[_Union[Design, _Mapping]] = ..., app: _Optional[str] = ..., page_text: _Optional[bool] = ..., tags: _Optional[_Iterable[str]] = ..., skip_tagging: _Optional[bool] = ...) -> None: ...

class ImportDesignResponse(_message.Message):
    __slots__ = ("skipped", "bar_count", "left_out", "retagged")
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    BAR_COUNT_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    RETAGGED_FIELD_NUMBER: _ClassVar[int]
    skipped: bool
    bar_count: int
    left_out: _containers.RepeatedScalarFieldContainer[str]
    retagged: bool
    def __init__(self, skipped: _Optional[bool] = ..., bar_count: _Optional[int] = ..., left_out: _Optional[_Iterable[str]] = ..., retagged: _Optional[bool] = ...) -> None: ...

class ListDesignsRequest(_message.Message):
    __slots__ = ("app", "after_id")
    APP_FIELD_NUMBER: _ClassVar[int]
    AFTER_ID_FIELD_NUMBER: _ClassVar[int]
    app: str
    after_id: int
    def __init__(self, app: _Optional[str] = ..., after_id: _Optional[int] = ...) -> None: ...

class ListDesignsResponse(_message.Message):
    __slots__ = ("designs",)
    DESIGNS_FIELD_NUMBER: _ClassVar[int]
    designs: _containers.RepeatedCompositeFieldContainer[Design]
    def __init__(self, designs: _Optional[_Iterable[_Union[Design, _Mapping]]] = ...) -> None: ...

class RemoveDesignsRequest(_message.Message):
    __slots__ = ("ids", "app")
    IDS_FIELD_NUMBER: _ClassVar[int]
    APP_FIELD_NUMBER: _ClassVar[int]
    ids: _containers.RepeatedScalarFieldContainer[int]
    app: str
    def __init__(self, ids: _Optional[_Iterable[int]] = ..., app: _Optional[str] = ...) -> None: ...

class RemoveDesignsResponse(_message.Message):
    __slots__ = ("removed",)
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    removed: int
    def __init__(self, removed: _Optional[int] = ...) -> None: ...
