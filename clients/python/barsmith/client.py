from collections.abc import Iterable, Iterator
from pathlib import Path

from barsmith.connection import Connection
from barsmith.files import design_file
from barsmith.v1 import gateway_pb2 as api
from barsmith.v1 import icon_pb2, library_pb2, pattern_pb2
from barsmith.v1.bar_pb2 import Bar, Context, DesignFile, Element, Style

FileLike = Path | DesignFile
BarLike = Bar | FileLike | str | Iterable[str | Element]
"""A bar, a file that holds one, its elements or their tokens, or one string: `"back title"`."""


class Client(Connection):
    """A connection to a gateway, safe to share between threads.

    With no arguments it finds the `barsmith serve` of this user. A `limit` of 0 is the server's
    default. Every method raises `BarsmithError`.
    """

    def complete(
        self, bar: BarLike = (), context: str = "", *, position: int | None = None, limit: int = 0
    ) -> api.CompleteResponse:
        """The next element, or the one to insert after `position` elements."""
        request = api.CompleteRequest(
            bar=_bar(bar), context=Context(text=context), position=position, limit=limit
        )
        return self._call("Complete", request, api.CompleteResponse)

    def generate(
        self, context: str = "", *, keep: BarLike = (), limit: int = 0
    ) -> api.GenerateResponse:
        request = api.GenerateRequest(context=Context(text=context), bar=_bar(keep), limit=limit)
        return self._call("Generate", request, api.GenerateResponse)

    def search(self, bar: BarLike, context: str = "", *, limit: int = 0) -> api.SearchResponse:
        request = api.SearchRequest(bar=_bar(bar), context=Context(text=context), limit=limit)
        return self._call("Search", request, api.SearchResponse)

    def recommend(self, context: str, *, limit: int = 0) -> api.RecommendResponse:
        request = api.RecommendRequest(context=Context(text=context), limit=limit)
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

    def list_patterns(
        self, *, method: str = "", clusters: int = 0, bundled: bool = False
    ) -> pattern_pb2.ListPatternsResponse:
        """Of the library or, while that is empty, of the bundled bars."""
        request = pattern_pb2.ListPatternsRequest(method=method, clusters=clusters, bundled=bundled)
        return self._call("ListPatterns", request, pattern_pb2.ListPatternsResponse)

    def import_design(
        self, source: FileLike | library_pb2.Design, app: str = "", *, page_text: bool = False
    ) -> library_pb2.ImportDesignResponse:
        """Add a file to the library, or restore a design that `designs` gave."""
        request = library_pb2.ImportDesignRequest(app=app, page_text=page_text)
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
