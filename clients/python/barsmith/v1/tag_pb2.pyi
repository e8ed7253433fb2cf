from barsmith.v1 import bar_pb2 as _bar_pb2
from barsmith.v1 import library_pb2 as _library_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SuggestTagsRequest(_message.Message):
    __slots__ = ("image", "tags", "limit", "explain")
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    image: bytes
    tags: _containers.RepeatedScalarFieldContainer[str]
    limit: int
    explain: bool
    def __init__(self, image: _Optional[bytes] = ..., tags: _Optional[_Iterable[str]] = ..., limit: _Optional[int] = ..., explain: _Optional[bool] = ...) -> None: ...

class SuggestTagsResponse(_message.Message):
    __slots__ = ("tags", "left_out", "context")
    TAGS_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    tags: _containers.RepeatedCompositeFieldContainer[SuggestedTag]
    left_out: _containers.RepeatedScalarFieldContainer[str]
    context: _bar_pb2.Context
    def __init__(self, tags: _Optional[_Iterable[_Union[SuggestedTag, _Mapping]]] = ..., left_out: _Optional[_Iterable[str]] = ..., context: _Optional[_Union[_bar_pb2.Context, _Mapping]] = ...) -> None: ...

class SuggestedTag(_message.Message):
    __slots__ = ("name", "category", "probability", "because", "saliency")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    BECAUSE_FIELD_NUMBER: _ClassVar[int]
    SALIENCY_FIELD_NUMBER: _ClassVar[int]
    name: str
    category: str
    probability: float
    because: _containers.RepeatedScalarFieldContainer[str]
    saliency: bytes
    def __init__(self, name: _Optional[str] = ..., category: _Optional[str] = ..., probability: _Optional[float] = ..., because: _Optional[_Iterable[str]] = ..., saliency: _Optional[bytes] = ...) -> None: ...

class TagDesignRequest(_message.Message):
    __slots__ = ("image", "tags", "text", "is_mobile")
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    IS_MOBILE_FIELD_NUMBER: _ClassVar[int]
    image: bytes
    tags: _containers.RepeatedScalarFieldContainer[str]
    text: str
    is_mobile: bool
    def __init__(self, image: _Optional[bytes] = ..., tags: _Optional[_Iterable[str]] = ..., text: _Optional[str] = ..., is_mobile: _Optional[bool] = ...) -> None: ...

class TagDesignResponse(_message.Message):
    __slots__ = ("design", "left_out")
    DESIGN_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    design: _library_pb2.Design
    left_out: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, design: _Optional[_Union[_library_pb2.Design, _Mapping]] = ..., left_out: _Optional[_Iterable[str]] = ...) -> None: ...

class FindDesignsRequest(_message.Message):
    __slots__ = ("query", "limit", "offset")
    QUERY_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    query: str
    limit: int
    offset: int
    def __init__(self, query: _Optional[str] = ..., limit: _Optional[int] = ..., offset: _Optional[int] = ...) -> None: ...

class FindDesignsResponse(_message.Message):
    __slots__ = ("terms", "designs", "design_count", "bars", "bar_count")
    class Term(_message.Message):
        __slots__ = ("name", "is_tag")
        NAME_FIELD_NUMBER: _ClassVar[int]
        IS_TAG_FIELD_NUMBER: _ClassVar[int]
        name: str
        is_tag: bool
        def __init__(self, name: _Optional[str] = ..., is_tag: _Optional[bool] = ...) -> None: ...
    class TaggedBar(_message.Message):
        __slots__ = ("real", "tags")
        REAL_FIELD_NUMBER: _ClassVar[int]
        TAGS_FIELD_NUMBER: _ClassVar[int]
        real: _bar_pb2.RealBar
        tags: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, real: _Optional[_Union[_bar_pb2.RealBar, _Mapping]] = ..., tags: _Optional[_Iterable[str]] = ...) -> None: ...
    TERMS_FIELD_NUMBER: _ClassVar[int]
    DESIGNS_FIELD_NUMBER: _ClassVar[int]
    DESIGN_COUNT_FIELD_NUMBER: _ClassVar[int]
    BARS_FIELD_NUMBER: _ClassVar[int]
    BAR_COUNT_FIELD_NUMBER: _ClassVar[int]
    terms: _containers.RepeatedCompositeFieldContainer[FindDesignsResponse.Term]
    designs: _containers.RepeatedCompositeFieldContainer[_library_pb2.Design]
    design_count: int
    bars: _containers.RepeatedCompositeFieldContainer[FindDesignsResponse.TaggedBar]
    bar_count: int
    def __init__(self, terms: _Optional[_Iterable[_Union[FindDesignsResponse.Term, _Mapping]]] = ..., designs: _Optional[_Iterable[_Union[_library_pb2.Design, _Mapping]]] = ..., design_count: _Optional[int] = ..., bars: _Optional[_Iterable[_Union[FindDesignsResponse.TaggedBar, _Mapping]]] = ..., bar_count: _Optional[int] = ...) -> None: ...

class JudgeTagRequest(_message.Message):
    __slots__ = ("design_id", "tag", "accepted")
    DESIGN_ID_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    design_id: int
    tag: str
    accepted: bool
    def __init__(self, design_id: _Optional[int] = ..., tag: _Optional[str] = ..., accepted: _Optional[bool] = ...) -> None: ...

class JudgeTagResponse(_message.Message):
    __slots__ = ("tags",)
    TAGS_FIELD_NUMBER: _ClassVar[int]
    tags: _containers.RepeatedCompositeFieldContainer[_library_pb2.DesignTag]
    def __init__(self, tags: _Optional[_Iterable[_Union[_library_pb2.DesignTag, _Mapping]]] = ...) -> None: ...

class ListTagsRequest(_message.Message):
    __slots__ = ("with_graph",)
    WITH_GRAPH_FIELD_NUMBER: _ClassVar[int]
    with_graph: bool
    def __init__(self, with_graph: _Optional[bool] = ...) -> None: ...

class ListTagsResponse(_message.Message):
    __slots__ = ("tags", "rules", "own")
    TAGS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    OWN_FIELD_NUMBER: _ClassVar[int]
    tags: _containers.RepeatedCompositeFieldContainer[Tag]
    rules: _containers.RepeatedCompositeFieldContainer[TagRule]
    own: bool
    def __init__(self, tags: _Optional[_Iterable[_Union[Tag, _Mapping]]] = ..., rules: _Optional[_Iterable[_Union[TagRule, _Mapping]]] = ..., own: _Optional[bool] = ...) -> None: ...

class Tag(_message.Message):
    __slots__ = ("name", "category", "forms", "count", "community", "from_image", "from_tags", "x", "y")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    COMMUNITY_FIELD_NUMBER: _ClassVar[int]
    FROM_IMAGE_FIELD_NUMBER: _ClassVar[int]
    FROM_TAGS_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    name: str
    category: str
    forms: _containers.RepeatedScalarFieldContainer[str]
    count: int
    community: int
    from_image: bool
    from_tags: bool
    x: float
    y: float
    def __init__(self, name: _Optional[str] = ..., category: _Optional[str] = ..., forms: _Optional[_Iterable[str]] = ..., count: _Optional[int] = ..., community: _Optional[int] = ..., from_image: _Optional[bool] = ..., from_tags: _Optional[bool] = ..., x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...

class TagRule(_message.Message):
    __slots__ = ("given", "implied", "support", "confidence")
    GIVEN_FIELD_NUMBER: _ClassVar[int]
    IMPLIED_FIELD_NUMBER: _ClassVar[int]
    SUPPORT_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    given: str
    implied: str
    support: float
    confidence: float
    def __init__(self, given: _Optional[str] = ..., implied: _Optional[str] = ..., support: _Optional[float] = ..., confidence: _Optional[float] = ...) -> None: ...

class TaggedExample(_message.Message):
    __slots__ = ("tags", "image")
    TAGS_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    tags: _containers.RepeatedScalarFieldContainer[str]
    image: bytes
    def __init__(self, tags: _Optional[_Iterable[str]] = ..., image: _Optional[bytes] = ...) -> None: ...

class MineTagsRequest(_message.Message):
    __slots__ = ("designs",)
    DESIGNS_FIELD_NUMBER: _ClassVar[int]
    designs: _containers.RepeatedCompositeFieldContainer[TaggedExample]
    def __init__(self, designs: _Optional[_Iterable[_Union[TaggedExample, _Mapping]]] = ...) -> None: ...

class MineTagsResponse(_message.Message):
    __slots__ = ("design_count", "tag_count", "form_count", "rule_count", "community_count")
    DESIGN_COUNT_FIELD_NUMBER: _ClassVar[int]
    TAG_COUNT_FIELD_NUMBER: _ClassVar[int]
    FORM_COUNT_FIELD_NUMBER: _ClassVar[int]
    RULE_COUNT_FIELD_NUMBER: _ClassVar[int]
    COMMUNITY_COUNT_FIELD_NUMBER: _ClassVar[int]
    design_count: int
    tag_count: int
    form_count: int
    rule_count: int
    community_count: int
    def __init__(self, design_count: _Optional[int] = ..., tag_count: _Optional[int] = ..., form_count: _Optional[int] = ..., rule_count: _Optional[int] = ..., community_count: _Optional[int] = ...) -> None: ...

class CorrectTagRequest(_message.Message):
    __slots__ = ("tag", "means", "category")
    TAG_FIELD_NUMBER: _ClassVar[int]
    MEANS_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    tag: str
    means: str
    category: str
    def __init__(self, tag: _Optional[str] = ..., means: _Optional[str] = ..., category: _Optional[str] = ...) -> None: ...

class CorrectTagResponse(_message.Message):
    __slots__ = ("tag",)
    TAG_FIELD_NUMBER: _ClassVar[int]
    tag: Tag
    def __init__(self, tag: _Optional[_Union[Tag, _Mapping]] = ...) -> None: ...

class TeachTagRequest(_message.Message):
    __slots__ = ("name", "examples")
    NAME_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    name: str
    examples: _containers.RepeatedCompositeFieldContainer[TaggedExample]
    def __init__(self, name: _Optional[str] = ..., examples: _Optional[_Iterable[_Union[TaggedExample, _Mapping]]] = ...) -> None: ...

class TeachTagResponse(_message.Message):
    __slots__ = ("name", "example_count", "suggested_count")
    NAME_FIELD_NUMBER: _ClassVar[int]
    EXAMPLE_COUNT_FIELD_NUMBER: _ClassVar[int]
    SUGGESTED_COUNT_FIELD_NUMBER: _ClassVar[int]
    name: str
    example_count: int
    suggested_count: int
    def __init__(self, name: _Optional[str] = ..., example_count: _Optional[int] = ..., suggested_count: _Optional[int] = ...) -> None: ...

class ForgetTagsRequest(_message.Message):
    __slots__ = ("tag", "mined")
    TAG_FIELD_NUMBER: _ClassVar[int]
    MINED_FIELD_NUMBER: _ClassVar[int]
    tag: str
    mined: bool
    def __init__(self, tag: _Optional[str] = ..., mined: _Optional[bool] = ...) -> None: ...

class ForgetTagsResponse(_message.Message):
    __slots__ = ("forgot",)
    FORGOT_FIELD_NUMBER: _ClassVar[int]
    forgot: bool
    def __init__(self, forgot: _Optional[bool] = ...) -> None: ...

class TagFact(_message.Message):
    __slots__ = ("kind", "name", "value")
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    kind: str
    name: str
    value: bytes
    def __init__(self, kind: _Optional[str] = ..., name: _Optional[str] = ..., value: _Optional[bytes] = ...) -> None: ...

class ListTagFactsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListTagFactsResponse(_message.Message):
    __slots__ = ("facts",)
    FACTS_FIELD_NUMBER: _ClassVar[int]
    facts: _containers.RepeatedCompositeFieldContainer[TagFact]
    def __init__(self, facts: _Optional[_Iterable[_Union[TagFact, _Mapping]]] = ...) -> None: ...

class ImportTagFactRequest(_message.Message):
    __slots__ = ("tag_fact",)
    TAG_FACT_FIELD_NUMBER: _ClassVar[int]
    tag_fact: TagFact
    def __init__(self, tag_fact: _Optional[_Union[TagFact, _Mapping]] = ...) -> None: ...

class ImportTagFactResponse(_message.Message):
    __slots__ = ("skipped",)
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    skipped: bool
    def __init__(self, skipped: _Optional[bool] = ...) -> None: ...
