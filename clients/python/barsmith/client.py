import os
from collections.abc import Iterable
from pathlib import Path
from typing import Self, TypeVar

import grpc
from google.protobuf.message import Message

from barsmith import local
from barsmith.v1 import gateway_pb2 as api
from barsmith.v1.bar_pb2 import Bar, Context, Element
from barsmith.v1.icon_pb2 import ClassifyIconsRequest, ClassifyIconsResponse

BarLike = Bar | str | Iterable[str | Element]
"""A bar, its elements, their tokens, or its tokens in one string: `"back title"`."""

_Reply = TypeVar("_Reply", bound=Message)


class BarsmithError(Exception):
    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Client:
    """A connection to a gateway, safe to share between threads.

    With no arguments it finds the `barsmith serve` of this user. A `limit` of 0 is the server's
    default. Every method raises `BarsmithError`.
    """

    def __init__(
        self,
        address: str | None = None,
        *,
        token: str | None = None,
        timeout: float = 30,
        data_dir: str | os.PathLike[str] | None = None,
    ) -> None:
        folder = Path(data_dir) if data_dir else local.default_data_dir()
        own_address = local.read_setting(folder, local.ADDRESS_FILE)
        self.address = (
            address or os.environ.get("BARSMITH_SERVER") or own_address or local.DEFAULT_ADDRESS
        )
        # The saved token is this machine's secret, so it never goes to another.
        is_local = self.address == own_address or local.is_loopback(self.address)
        token = token or os.environ.get("BARSMITH_TOKEN")
        if not token and is_local:
            token = local.read_setting(folder, local.TOKEN_FILE)
        self._metadata = (("authorization", f"Bearer {token.strip()}"),) if token else ()
        self._timeout = timeout
        options = [("grpc.enable_http_proxy", not is_local)]
        self._channel = grpc.insecure_channel(self.address, options)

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

    def classify_icons(self, images: Iterable[bytes], *, limit: int = 0) -> ClassifyIconsResponse:
        request = ClassifyIconsRequest(images=images, limit=limit)
        return self._call("ClassifyIcons", request, ClassifyIconsResponse)

    def list_patterns(self) -> api.ListPatternsResponse:
        return self._call("ListPatterns", api.ListPatternsRequest(), api.ListPatternsResponse)

    def list_tokens(self) -> api.ListTokensResponse:
        return self._call("ListTokens", api.ListTokensRequest(), api.ListTokensResponse)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, method: str, request: Message, reply_type: type[_Reply]) -> _Reply:
        call: grpc.UnaryUnaryMultiCallable[bytes, _Reply] = self._channel.unary_unary(
            f"/barsmith.v1.GatewayService/{method}", response_deserializer=reply_type.FromString
        )
        try:
            return call(request.SerializeToString(), self._timeout, self._metadata)
        except grpc.RpcError as error:
            message = error.details() or error.code().name
            if message.startswith(("failed to connect", "errors resolving", "DNS resolution")):
                message = f"no server answers at {self.address}: start one with `barsmith serve`"
            raise BarsmithError(error.code(), message) from None


def _bar(bar: BarLike) -> Bar:
    if isinstance(bar, Bar):
        return bar
    items = bar.split() if isinstance(bar, str) else bar
    return Bar(elements=[Element(token=item) if isinstance(item, str) else item for item in items])
