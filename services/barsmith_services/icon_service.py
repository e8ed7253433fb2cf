from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import TypeVar

from barsmith.v1 import icon_pb2 as api
from barsmith_models import limits
from barsmith_models.bars.vocabulary import label
from barsmith_models.errors import InvalidInputError
from barsmith_models.icons.ink import Ink, ink_of
from barsmith_models.icons.sight import Sight
from barsmith_models.images import decode_image
from barsmith_services.calls import Deadline
from barsmith_services.messages import bar_message, read_limit

_Result = TypeVar("_Result")
_WORKERS = 2


class IconService:
    DESCRIPTOR = api.DESCRIPTOR.services_by_name["IconService"]

    def __init__(self, models: Path) -> None:
        self._sight = Sight.load(models)
        # A decoded image is large, and each thread's allocator keeps what it once needed.
        self._workers = ThreadPoolExecutor(_WORKERS)
        # Two threads of small array operations spend their time handing over the interpreter.
        self._inking = Lock()

    def ClassifyIcons(
        self, request: api.ClassifyIconsRequest, deadline: Deadline
    ) -> api.ClassifyIconsResponse:
        if not request.images:
            raise InvalidInputError("there are no images to classify")
        limits.require_within(limits.IMAGES_PER_CALL, len(request.images), "images")
        return self._in_turn(lambda: self._classify(request, deadline), deadline)

    def ReadBars(self, request: api.ReadBarsRequest, deadline: Deadline) -> api.ReadBarsResponse:
        # The parsers are slow to import, and most commands read no file.
        from barsmith_models.formats.readers.design_file import DesignFile
        from barsmith_models.formats.readers.registry import read_bars

        companions = [DesignFile(file.content, file.name) for file in request.companions]
        file = DesignFile(request.file, request.file_name, companions)
        kind, bars = self._in_turn(
            lambda: read_bars(file, self._sight, request.page_text), deadline
        )
        return api.ReadBarsResponse(bars=map(bar_message, bars), kind=kind)

    def _in_turn(self, work: Callable[[], _Result], deadline: Deadline) -> _Result:
        def unless_too_late() -> _Result:
            deadline.remaining()
            return work()

        return self._workers.submit(unless_too_late).result()

    def _classify(
        self, request: api.ClassifyIconsRequest, deadline: Deadline
    ) -> api.ClassifyIconsResponse:
        limit = read_limit(request.limit, default=3, most=len(self._sight.icons.tokens))
        with self._inking:
            inks = _inks(request.images, deadline)
        reply = api.ClassifyIconsResponse()
        for ranking in self._sight.icons.classify(inks, limit, request.names):
            candidates = reply.icons.add().candidates
            for token, probability in ranking:
                candidates.add(token=token, probability=probability, label=label(token))
        return reply


def _inks(images: Sequence[bytes], deadline: Deadline) -> list[Ink]:
    inks, pixels = [], 0
    for number, data in enumerate(images, 1):
        deadline.remaining()
        try:
            image = decode_image(data)
        except InvalidInputError as error:
            raise InvalidInputError(f"image {number}: {error}") from None
        pixels += image.width * image.height
        limits.require_within(limits.PIXELS_PER_CALL, pixels, "pixels in one call")
        inks.append(ink_of(image))
    return inks
