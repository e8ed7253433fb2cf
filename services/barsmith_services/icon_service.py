from pathlib import Path

from barsmith.v1 import icon_pb2 as api
from barsmith_models import limits
from barsmith_models.bars.vocabulary import label
from barsmith_models.errors import InvalidInputError
from barsmith_models.icons.classifier import IconClassifier
from barsmith_models.icons.ink import ink_of
from barsmith_models.images import decode_image
from barsmith_services.calls import Deadline
from barsmith_services.messages import read_limit


class IconService:
    DESCRIPTOR = api.DESCRIPTOR.services_by_name["IconService"]

    def __init__(self, models: Path) -> None:
        self._classifier = IconClassifier(models)

    def ClassifyIcons(
        self, request: api.ClassifyIconsRequest, deadline: Deadline
    ) -> api.ClassifyIconsResponse:
        limit = read_limit(request.limit, default=3, most=len(self._classifier.tokens))
        if not request.images:
            raise InvalidInputError("there are no images to classify")
        limits.require_within(limits.IMAGES_PER_CALL, len(request.images), "images")
        inks, pixels = [], 0
        for number, data in enumerate(request.images, 1):
            deadline.remaining()
            try:
                image = decode_image(data)
            except InvalidInputError as error:
                raise InvalidInputError(f"image {number}: {error}") from None
            pixels += image.width * image.height
            limits.require_within(limits.PIXELS_PER_CALL, pixels, "pixels in one call")
            inks.append(ink_of(image))

        reply = api.ClassifyIconsResponse()
        for ranking in self._classifier.classify(inks, limit):
            candidates = reply.icons.add().candidates
            for token, probability in ranking:
                candidates.add(token=token, probability=probability, label=label(token))
        return reply
