from barsmith.v1 import bar_pb2 as _bar_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ReadBarsRequest(_message.Message):
    __slots__ = ("file", "file_name", "companions", "page_text")
    FILE_FIELD_NUMBER: _ClassVar[int]
    FILE_NAME_FIELD_NUMBER: _ClassVar[int]
    COMPANIONS_FIELD_NUMBER: _ClassVar[int]
    PAGE_TEXT_FIELD_NUMBER: _ClassVar[int]
    file: bytes
    file_name: str
    companions: _containers.RepeatedCompositeFieldContainer[_bar_pb2.File]
    page_text: bool
    def __init__(self, file: _Optional[bytes] = ..., file_name: _Optional[str] = ..., companions: _Optional[_Iterable[_Union[_bar_pb2.File, _Mapping]]] = ..., page_text: _Optional[bool] = ...) -> None: ...

class ReadBarsResponse(_message.Message):
    __slots__ = ("bars", "kind")
    BARS_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    bars: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Bar]
    kind: str
    def __init__(self, bars: _Optional[_Iterable[_Union[_bar_pb2.Bar, _Mapping]]] = ..., kind: _Optional[str] = ...) -> None: ...

class ClassifyIconsRequest(_message.Message):
    __slots__ = ("images", "limit", "names")
    IMAGES_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    images: _containers.RepeatedScalarFieldContainer[bytes]
    limit: int
    names: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, images: _Optional[_Iterable[bytes]] = ..., limit: _Optional[int] = ..., names: _Optional[_Iterable[str]] = ...) -> None: ...

class ClassifyIconsResponse(_message.Message):
    __slots__ = ("icons",)
    ICONS_FIELD_NUMBER: _ClassVar[int]
    icons: _containers.RepeatedCompositeFieldContainer[ClassifiedIcon]
    def __init__(self, icons: _Optional[_Iterable[_Union[ClassifiedIcon, _Mapping]]] = ...) -> None: ...

class ClassifiedIcon(_message.Message):
    __slots__ = ("candidates",)
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    candidates: _containers.RepeatedCompositeFieldContainer[Candidate]
    def __init__(self, candidates: _Optional[_Iterable[_Union[Candidate, _Mapping]]] = ...) -> None: ...

class Candidate(_message.Message):
    __slots__ = ("token", "probability", "label")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    token: str
    probability: float
    label: str
    def __init__(self, token: _Optional[str] = ..., probability: _Optional[float] = ..., label: _Optional[str] = ...) -> None: ...
