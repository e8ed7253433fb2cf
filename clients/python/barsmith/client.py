from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from barsmith.connection import Connection
from barsmith.files import design_file
from barsmith.v1 import gateway_pb2 as api
from barsmith.v1 import icon_pb2, library_pb2, pattern_pb2, tag_pb2
from barsmith.v1.bar_pb2 import Bar, Context, DesignFile, Element, Style

FileLike = Path | DesignFile
BarLike = Bar | FileLike | str | Iterable[str | Element]
"""A bar, a file that holds one, its elements or their tokens, or one string: `"back title"`."""
ContextLike = str | Context
"""What the page is about: in words, or with its tags, screenshot and neighbouring bars."""
ImageLike = bytes | Path


class Client(Connection):
    """A connection to a gateway, safe to share between threads.

    With no arguments it finds the `barsmith serve` of this user. A `limit` of 0 is the server's
    default. Every method raises `BarsmithError`.
    """

    def complete(
        self,
        bar: BarLike = (),
        context: ContextLike = "",
        *,
        position: int | None = None,
        limit: int = 0,
    ) -> api.CompleteResponse:
        """The next element, or the one to insert after `position` elements."""
        request = api.CompleteRequest(
            bar=_bar(bar), context=_context(context), position=position, limit=limit
        )
        return self._call("Complete", request, api.CompleteResponse)

    def generate(
        self, context: ContextLike = "", *, keep: BarLike = (), limit: int = 0
    ) -> api.GenerateResponse:
        request = api.GenerateRequest(context=_context(context), bar=_bar(keep), limit=limit)
        return self._call("Generate", request, api.GenerateResponse)

    def search(
        self, bar: BarLike, context: ContextLike = "", *, limit: int = 0
    ) -> api.SearchResponse:
        request = api.SearchRequest(bar=_bar(bar), context=_context(context), limit=limit)
        return self._call("Search", request, api.SearchResponse)

    def recommend(self, context: ContextLike, *, limit: int = 0) -> api.RecommendResponse:
        request = api.RecommendRequest(context=_context(context), limit=limit)
        return self._call("Recommend", request, api.RecommendResponse)

    def classify_icons(
        self, images: Iterable[bytes], *, limit: int = 0
    ) -> icon_pb2.ClassifyIconsResponse:
        request = icon_pb2.ClassifyIconsRequest(images=images, limit=limit)
        return self._call("ClassifyIcons", request, icon_pb2.ClassifyIconsResponse)

    def read(self, file: FileLike, *, page_text: bool = False) -> icon_pb2.ReadBarsResponse:
        """The bars of a design file. `page_text` also reads a screenshot's page, which is slow."""
        design = _file(file)
        request = icon_pb2.ReadBarsRequest(
            file=design.content,
            file_name=design.name,
            companions=design.companions,
            page_text=page_text,
        )
        return self._call("ReadBars", request, icon_pb2.ReadBarsResponse)

    def write(self, bar: BarLike, format: str, style: Style | None = None) -> api.WriteBarResponse:
        """Whatever `style` sets replaces the bar's own."""
        request = api.WriteBarRequest(bar=_bar(bar), format=format)
        if style:
            request.bar.style.MergeFrom(style)
        return self._call("WriteBar", request, api.WriteBarResponse)

    def review(self, bar: BarLike, *, ignore: Iterable[str] = ()) -> pattern_pb2.ReviewResponse:
        request = pattern_pb2.ReviewRequest(bar=_bar(bar), ignore=ignore)
        return self._call("Review", request, pattern_pb2.ReviewResponse)

    def compare(self, bars: Iterable[BarLike]) -> api.CompareBarsResponse:
        """Where the bars of one document disagree."""
        request = api.CompareBarsRequest(bars=map(_bar, bars))
        return self._call("CompareBars", request, api.CompareBarsResponse)

    def list_patterns(
        self, *, method: str = "", clusters: int = 0, bundled: bool = False
    ) -> pattern_pb2.ListPatternsResponse:
        """Of the library or, while that is empty, of the bundled bars."""
        request = pattern_pb2.ListPatternsRequest(method=method, clusters=clusters, bundled=bundled)
        return self._call("ListPatterns", request, pattern_pb2.ListPatternsResponse)

    def import_design(
        self,
        source: FileLike | library_pb2.Design,
        app: str = "",
        *,
        page_text: bool = False,
        tags: Iterable[str] = (),
        skip_tagging: bool = False,
    ) -> library_pb2.ImportDesignResponse:
        """Add a file to the library, or restore a design that `designs` gave."""
        request = library_pb2.ImportDesignRequest(
            app=app, page_text=page_text, tags=_tags(tags), skip_tagging=skip_tagging
        )
        if isinstance(source, library_pb2.Design):
            request.design.CopyFrom(source)
        else:
            request.file.CopyFrom(_file(source))
        return self._call("ImportDesign", request, library_pb2.ImportDesignResponse)

    def designs(self, app: str = "") -> Iterator[library_pb2.Design]:
        request = library_pb2.ListDesignsRequest(app=app)
        while page := self._call("ListDesigns", request, library_pb2.ListDesignsResponse).designs:
            yield from page
            request.after_id = page[-1].id

    def remove_designs(self, ids: Iterable[int] = (), *, app: str = "") -> int:
        """Returns how many there were."""
        request = library_pb2.RemoveDesignsRequest(ids=ids, app=app)
        return self._call("RemoveDesigns", request, library_pb2.RemoveDesignsResponse).removed

    def suggest_tags(
        self,
        image: ImageLike = b"",
        tags: Iterable[str] = (),
        *,
        limit: int = 0,
        explain: bool = False,
    ) -> tag_pb2.SuggestTagsResponse:
        """The tags that a design lacks, from its screenshot, the tags that it has, or both."""
        request = tag_pb2.SuggestTagsRequest(
            image=_image(image), tags=_tags(tags), limit=limit, explain=explain
        )
        return self._call("SuggestTags", request, tag_pb2.SuggestTagsResponse)

    def find(self, query: str, *, limit: int = 0, offset: int = 0) -> tag_pb2.FindDesignsResponse:
        """The designs and bundled bars that have all of its tags and words."""
        request = tag_pb2.FindDesignsRequest(query=query, limit=limit, offset=offset)
        return self._call("FindDesigns", request, tag_pb2.FindDesignsResponse)

    def judge_tag(self, design_id: int, tag: str, *, accepted: bool) -> tag_pb2.JudgeTagResponse:
        request = tag_pb2.JudgeTagRequest(design_id=design_id, tag=tag, accepted=accepted)
        return self._call("JudgeTag", request, tag_pb2.JudgeTagResponse)

    def list_tags(self, *, with_graph: bool = False) -> tag_pb2.ListTagsResponse:
        request = tag_pb2.ListTagsRequest(with_graph=with_graph)
        return self._call("ListTags", request, tag_pb2.ListTagsResponse)

    def mine_tags(self, designs: Iterable[Iterable[str]] = ()) -> tag_pb2.MineTagsResponse:
        """From each design's tags, or from the library's if there are none."""
        examples = (tag_pb2.TaggedExample(tags=_tags(tags)) for tags in designs)
        request = tag_pb2.MineTagsRequest(designs=examples)
        return self._call("MineTags", request, tag_pb2.MineTagsResponse)

    def correct_tag(
        self, tag: str, *, means: str | None = None, category: str | None = None
    ) -> tag_pb2.CorrectTagResponse:
        """Give one of the two. A tag that means itself is parted from the one it was a form of."""
        if means is not None and category is not None:
            raise ValueError("correct a tag's meaning and its category in two calls")
        request = tag_pb2.CorrectTagRequest(tag=tag, means=means, category=category)
        return self._call("CorrectTag", request, tag_pb2.CorrectTagResponse)

    def teach_tag(self, name: str, images: Iterable[ImageLike] = ()) -> tag_pb2.TeachTagResponse:
        """From these screenshots, and the library's designs that have the tag."""
        examples = (tag_pb2.TaggedExample(image=_image(image)) for image in images)
        request = tag_pb2.TeachTagRequest(name=name, examples=examples)
        return self._call("TeachTag", request, tag_pb2.TeachTagResponse)

    def forget_tag(self, tag: str) -> bool:
        """Undo its corrections and teaching. Returns whether there were any."""
        request = tag_pb2.ForgetTagsRequest(tag=tag)
        return self._call("ForgetTags", request, tag_pb2.ForgetTagsResponse).forgot

    def forget_mined_tags(self) -> bool:
        request = tag_pb2.ForgetTagsRequest(mined=True)
        return self._call("ForgetTags", request, tag_pb2.ForgetTagsResponse).forgot

    def tag_facts(self) -> Sequence[tag_pb2.TagFact]:
        """All that was mined, corrected and taught, for a back-up."""
        request = tag_pb2.ListTagFactsRequest()
        return self._call("ListTagFacts", request, tag_pb2.ListTagFactsResponse).facts

    def import_tag_fact(self, fact: tag_pb2.TagFact) -> tag_pb2.ImportTagFactResponse:
        request = tag_pb2.ImportTagFactRequest(tag_fact=fact)
        return self._call("ImportTagFact", request, tag_pb2.ImportTagFactResponse)

    def list_tokens(self) -> api.ListTokensResponse:
        return self._call("ListTokens", api.ListTokensRequest(), api.ListTokensResponse)


def _bar(bar: BarLike) -> Bar:
    if isinstance(bar, Bar):
        return bar
    if isinstance(bar, FileLike):
        return Bar(file=_file(bar))
    items = bar.split() if isinstance(bar, str) else bar
    return Bar(elements=[Element(token=item) if isinstance(item, str) else item for item in items])


def _file(file: FileLike) -> DesignFile:
    return file if isinstance(file, DesignFile) else design_file(Path(file))


def _context(context: ContextLike) -> Context:
    return context if isinstance(context, Context) else Context(text=context)


def _image(image: ImageLike) -> bytes:
    return image if isinstance(image, bytes) else _file(image).content


def _tags(tags: Iterable[str]) -> Iterable[str]:
    """One string is a list with commas, and not a list of letters."""
    return tags.split(",") if isinstance(tags, str) else tags
