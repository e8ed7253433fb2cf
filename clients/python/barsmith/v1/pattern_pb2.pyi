from barsmith.v1 import bar_pb2 as _bar_pb2
from barsmith.v1 import library_pb2 as _library_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Pattern(_message.Message):
    __slots__ = ("id", "name", "share", "typical", "examples", "score", "points")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    TYPICAL_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    id: int
    name: str
    share: float
    typical: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Bar]
    examples: _containers.RepeatedCompositeFieldContainer[_bar_pb2.RealBar]
    score: float
    points: _containers.RepeatedCompositeFieldContainer[MapPoint]
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., share: _Optional[float] = ..., typical: _Optional[_Iterable[_Union[_bar_pb2.Bar, _Mapping]]] = ..., examples: _Optional[_Iterable[_Union[_bar_pb2.RealBar, _Mapping]]] = ..., score: _Optional[float] = ..., points: _Optional[_Iterable[_Union[MapPoint, _Mapping]]] = ...) -> None: ...

class MapPoint(_message.Message):
    __slots__ = ("tokens", "x", "y", "count")
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    tokens: _containers.RepeatedScalarFieldContainer[str]
    x: float
    y: float
    count: int
    def __init__(self, tokens: _Optional[_Iterable[str]] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., count: _Optional[int] = ...) -> None: ...

class Match(_message.Message):
    __slots__ = ("bar", "similarity", "evidence")
    BAR_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    bar: _bar_pb2.Bar
    similarity: float
    evidence: _bar_pb2.Evidence
    def __init__(self, bar: _Optional[_Union[_bar_pb2.Bar, _Mapping]] = ..., similarity: _Optional[float] = ..., evidence: _Optional[_Union[_bar_pb2.Evidence, _Mapping]] = ...) -> None: ...

class Claim(_message.Message):
    __slots__ = ("tokens", "focus")
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    FOCUS_FIELD_NUMBER: _ClassVar[int]
    tokens: _containers.RepeatedScalarFieldContainer[str]
    focus: int
    def __init__(self, tokens: _Optional[_Iterable[str]] = ..., focus: _Optional[int] = ...) -> None: ...

class FindEvidenceRequest(_message.Message):
    __slots__ = ("claims", "page", "label_buttons")
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    LABEL_BUTTONS_FIELD_NUMBER: _ClassVar[int]
    claims: _containers.RepeatedCompositeFieldContainer[Claim]
    page: _bar_pb2.Embedding
    label_buttons: bool
    def __init__(self, claims: _Optional[_Iterable[_Union[Claim, _Mapping]]] = ..., page: _Optional[_Union[_bar_pb2.Embedding, _Mapping]] = ..., label_buttons: _Optional[bool] = ...) -> None: ...

class FindEvidenceResponse(_message.Message):
    __slots__ = ("evidence", "leading_button", "trailing_button")
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    LEADING_BUTTON_FIELD_NUMBER: _ClassVar[int]
    TRAILING_BUTTON_FIELD_NUMBER: _ClassVar[int]
    evidence: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Evidence]
    leading_button: str
    trailing_button: str
    def __init__(self, evidence: _Optional[_Iterable[_Union[_bar_pb2.Evidence, _Mapping]]] = ..., leading_button: _Optional[str] = ..., trailing_button: _Optional[str] = ...) -> None: ...

class FindSimilarRequest(_message.Message):
    __slots__ = ("tokens", "structure", "page", "limit")
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    STRUCTURE_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    tokens: _containers.RepeatedScalarFieldContainer[str]
    structure: _bar_pb2.Embedding
    page: _bar_pb2.Embedding
    limit: int
    def __init__(self, tokens: _Optional[_Iterable[str]] = ..., structure: _Optional[_Union[_bar_pb2.Embedding, _Mapping]] = ..., page: _Optional[_Union[_bar_pb2.Embedding, _Mapping]] = ..., limit: _Optional[int] = ...) -> None: ...

class FindSimilarResponse(_message.Message):
    __slots__ = ("matches",)
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[Match]
    def __init__(self, matches: _Optional[_Iterable[_Union[Match, _Mapping]]] = ...) -> None: ...

class RankPatternsRequest(_message.Message):
    __slots__ = ("page",)
    PAGE_FIELD_NUMBER: _ClassVar[int]
    page: _bar_pb2.Embedding
    def __init__(self, page: _Optional[_Union[_bar_pb2.Embedding, _Mapping]] = ...) -> None: ...

class RankPatternsResponse(_message.Message):
    __slots__ = ("patterns",)
    PATTERNS_FIELD_NUMBER: _ClassVar[int]
    patterns: _containers.RepeatedCompositeFieldContainer[Pattern]
    def __init__(self, patterns: _Optional[_Iterable[_Union[Pattern, _Mapping]]] = ...) -> None: ...

class ListPatternsRequest(_message.Message):
    __slots__ = ("bundled", "method", "clusters", "with_map")
    BUNDLED_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    WITH_MAP_FIELD_NUMBER: _ClassVar[int]
    bundled: bool
    method: str
    clusters: int
    with_map: bool
    def __init__(self, bundled: _Optional[bool] = ..., method: _Optional[str] = ..., clusters: _Optional[int] = ..., with_map: _Optional[bool] = ...) -> None: ...

class ListPatternsResponse(_message.Message):
    __slots__ = ("patterns", "from_library")
    PATTERNS_FIELD_NUMBER: _ClassVar[int]
    FROM_LIBRARY_FIELD_NUMBER: _ClassVar[int]
    patterns: _containers.RepeatedCompositeFieldContainer[Pattern]
    from_library: bool
    def __init__(self, patterns: _Optional[_Iterable[_Union[Pattern, _Mapping]]] = ..., from_library: _Optional[bool] = ...) -> None: ...

class ReviewRequest(_message.Message):
    __slots__ = ("bar", "ignore")
    BAR_FIELD_NUMBER: _ClassVar[int]
    IGNORE_FIELD_NUMBER: _ClassVar[int]
    bar: _bar_pb2.Bar
    ignore: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, bar: _Optional[_Union[_bar_pb2.Bar, _Mapping]] = ..., ignore: _Optional[_Iterable[str]] = ...) -> None: ...

class ReviewResponse(_message.Message):
    __slots__ = ("findings",)
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    findings: _containers.RepeatedCompositeFieldContainer[Finding]
    def __init__(self, findings: _Optional[_Iterable[_Union[Finding, _Mapping]]] = ...) -> None: ...

class Finding(_message.Message):
    __slots__ = ("rule", "position", "reason", "fix", "fixed")
    RULE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    FIX_FIELD_NUMBER: _ClassVar[int]
    FIXED_FIELD_NUMBER: _ClassVar[int]
    rule: str
    position: int
    reason: str
    fix: str
    fixed: _bar_pb2.Bar
    def __init__(self, rule: _Optional[str] = ..., position: _Optional[int] = ..., reason: _Optional[str] = ..., fix: _Optional[str] = ..., fixed: _Optional[_Union[_bar_pb2.Bar, _Mapping]] = ...) -> None: ...

class HasDesignRequest(_message.Message):
    __slots__ = ("digest",)
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    digest: str
    def __init__(self, digest: _Optional[str] = ...) -> None: ...

class HasDesignResponse(_message.Message):
    __slots__ = ("complete", "tagged", "tags")
    COMPLETE_FIELD_NUMBER: _ClassVar[int]
    TAGGED_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    complete: bool
    tagged: bool
    tags: _containers.RepeatedCompositeFieldContainer[_library_pb2.DesignTag]
    def __init__(self, complete: _Optional[bool] = ..., tagged: _Optional[bool] = ..., tags: _Optional[_Iterable[_Union[_library_pb2.DesignTag, _Mapping]]] = ...) -> None: ...

class AddDesignRequest(_message.Message):
    __slots__ = ("design", "pages", "complete")
    DESIGN_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    COMPLETE_FIELD_NUMBER: _ClassVar[int]
    design: _library_pb2.Design
    pages: _containers.RepeatedCompositeFieldContainer[_bar_pb2.Embedding]
    complete: bool
    def __init__(self, design: _Optional[_Union[_library_pb2.Design, _Mapping]] = ..., pages: _Optional[_Iterable[_Union[_bar_pb2.Embedding, _Mapping]]] = ..., complete: _Optional[bool] = ...) -> None: ...

class AddDesignResponse(_message.Message):
    __slots__ = ("added", "retagged")
    ADDED_FIELD_NUMBER: _ClassVar[int]
    RETAGGED_FIELD_NUMBER: _ClassVar[int]
    added: bool
    retagged: bool
    def __init__(self, added: _Optional[bool] = ..., retagged: _Optional[bool] = ...) -> None: ...
