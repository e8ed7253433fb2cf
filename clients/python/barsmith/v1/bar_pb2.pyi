from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Box(_message.Message):
    __slots__ = ("left", "top", "right", "bottom")
    LEFT_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    RIGHT_FIELD_NUMBER: _ClassVar[int]
    BOTTOM_FIELD_NUMBER: _ClassVar[int]
    left: float
    top: float
    right: float
    bottom: float
    def __init__(self, left: _Optional[float] = ..., top: _Optional[float] = ..., right: _Optional[float] = ..., bottom: _Optional[float] = ...) -> None: ...

class Element(_message.Message):
    __slots__ = ("token", "text", "label", "box", "tappable", "color", "line", "layer_ids")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    TAPPABLE_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    LAYER_IDS_FIELD_NUMBER: _ClassVar[int]
    token: str
    text: str
    label: str
    box: Box
    tappable: bool
    color: str
    line: int
    layer_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, token: _Optional[str] = ..., text: _Optional[str] = ..., label: _Optional[str] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., tappable: _Optional[bool] = ..., color: _Optional[str] = ..., line: _Optional[int] = ..., layer_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class Style(_message.Message):
    __slots__ = ("variant", "dark", "right_to_left", "width", "background", "foreground")
    VARIANT_FIELD_NUMBER: _ClassVar[int]
    DARK_FIELD_NUMBER: _ClassVar[int]
    RIGHT_TO_LEFT_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    BACKGROUND_FIELD_NUMBER: _ClassVar[int]
    FOREGROUND_FIELD_NUMBER: _ClassVar[int]
    variant: str
    dark: bool
    right_to_left: bool
    width: int
    background: str
    foreground: str
    def __init__(self, variant: _Optional[str] = ..., dark: _Optional[bool] = ..., right_to_left: _Optional[bool] = ..., width: _Optional[int] = ..., background: _Optional[str] = ..., foreground: _Optional[str] = ...) -> None: ...

class Bar(_message.Message):
    __slots__ = ("elements", "overflow", "style", "navigation_unknown", "name", "context", "box", "pixels_per_dp", "line", "silenced", "file", "file_index")
    ELEMENTS_FIELD_NUMBER: _ClassVar[int]
    OVERFLOW_FIELD_NUMBER: _ClassVar[int]
    STYLE_FIELD_NUMBER: _ClassVar[int]
    NAVIGATION_UNKNOWN_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    PIXELS_PER_DP_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    SILENCED_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    FILE_INDEX_FIELD_NUMBER: _ClassVar[int]
    elements: _containers.RepeatedCompositeFieldContainer[Element]
    overflow: _containers.RepeatedScalarFieldContainer[str]
    style: Style
    navigation_unknown: bool
    name: str
    context: Context
    box: Box
    pixels_per_dp: float
    line: int
    silenced: _containers.RepeatedScalarFieldContainer[str]
    file: DesignFile
    file_index: int
    def __init__(self, elements: _Optional[_Iterable[_Union[Element, _Mapping]]] = ..., overflow: _Optional[_Iterable[str]] = ..., style: _Optional[_Union[Style, _Mapping]] = ..., navigation_unknown: _Optional[bool] = ..., name: _Optional[str] = ..., context: _Optional[_Union[Context, _Mapping]] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., pixels_per_dp: _Optional[float] = ..., line: _Optional[int] = ..., silenced: _Optional[_Iterable[str]] = ..., file: _Optional[_Union[DesignFile, _Mapping]] = ..., file_index: _Optional[int] = ...) -> None: ...

class File(_message.Message):
    __slots__ = ("name", "content")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    name: str
    content: bytes
    def __init__(self, name: _Optional[str] = ..., content: _Optional[bytes] = ...) -> None: ...

class DesignFile(_message.Message):
    __slots__ = ("name", "content", "companions")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    COMPANIONS_FIELD_NUMBER: _ClassVar[int]
    name: str
    content: bytes
    companions: _containers.RepeatedCompositeFieldContainer[File]
    def __init__(self, name: _Optional[str] = ..., content: _Optional[bytes] = ..., companions: _Optional[_Iterable[_Union[File, _Mapping]]] = ...) -> None: ...

class Context(_message.Message):
    __slots__ = ("text", "tags", "screenshot", "other_bars", "page_text")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    SCREENSHOT_FIELD_NUMBER: _ClassVar[int]
    OTHER_BARS_FIELD_NUMBER: _ClassVar[int]
    PAGE_TEXT_FIELD_NUMBER: _ClassVar[int]
    text: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    screenshot: bytes
    other_bars: _containers.RepeatedCompositeFieldContainer[Bar]
    page_text: str
    def __init__(self, text: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ..., screenshot: _Optional[bytes] = ..., other_bars: _Optional[_Iterable[_Union[Bar, _Mapping]]] = ..., page_text: _Optional[str] = ...) -> None: ...

class RealBar(_message.Message):
    __slots__ = ("bar", "app", "app_name", "category", "page", "source", "in_library")
    BAR_FIELD_NUMBER: _ClassVar[int]
    APP_FIELD_NUMBER: _ClassVar[int]
    APP_NAME_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    IN_LIBRARY_FIELD_NUMBER: _ClassVar[int]
    bar: Bar
    app: str
    app_name: str
    category: str
    page: str
    source: str
    in_library: bool
    def __init__(self, bar: _Optional[_Union[Bar, _Mapping]] = ..., app: _Optional[str] = ..., app_name: _Optional[str] = ..., category: _Optional[str] = ..., page: _Optional[str] = ..., source: _Optional[str] = ..., in_library: _Optional[bool] = ...) -> None: ...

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
