"""Looks at a design with the tag models that are at hand."""

import hashlib
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from cachetools import LRUCache

from barsmith_models.image_encoder import ImageEncoder
from barsmith_models.images import decode_image, flattened
from barsmith_models.tags.features import Features, Observed
from barsmith_models.tags.picture import Picture
from barsmith_models.tags.suggesting import Tagger
from barsmith_services.calls import Deadline
from barsmith_services.downloads import Download, TextModel
from barsmith_services.tag_knowledge import TagKnowledge

_WORKERS = 2
_REMEMBERED = 8  # pictures: a designer asks about one many times


class Tagging:
    def __init__(
        self, knowledge: TagKnowledge, text_model: TextModel, image_model: Download[ImageEncoder]
    ) -> None:
        self._knowledge = knowledge
        self._text_model = text_model
        self._image_model = image_model
        self._features = cache(Features)
        self._pictures: LRUCache[object, Picture] = LRUCache(_REMEMBERED)
        self._lock = threading.Lock()
        # A decoded image is large, and each thread's allocator keeps what it once needed.
        self._workers = ThreadPoolExecutor(_WORKERS)

    def tagger(self, deadline: Deadline, left_out: list[str]) -> Tagger:
        encoder = self._text_model.encoder(patience=deadline.remaining() / 2)
        if not encoder:
            left_out.append(f"Words and tags were not used: {self._text_model.why_missing()}.")
        known = self._knowledge.now()
        return Tagger(known.classifiers, known.vocabulary, self._features(encoder))

    def observe(
        self, image: bytes, tags: Sequence[str], text: str, deadline: Deadline, left_out: list[str]
    ) -> tuple[Observed, Picture | None]:
        """The image's words are read unless `text` has them."""
        if not image:
            return Observed(None, text.splitlines(), tags), None
        picture = self._workers.submit(self._picture, image, not text, deadline).result()
        if picture.patches is None:
            left_out.append(f"The layout was not used: {self._image_model.why_missing()}.")
        lines = text.splitlines() or [line.text for line in picture.lines]
        return Observed(picture.appearance, lines, tags), picture

    def _picture(self, image: bytes, with_text: bool, deadline: Deadline) -> Picture:
        key = hashlib.sha256(image).digest(), with_text
        with self._lock:
            picture = self._pictures.get(key)
        if not picture or picture.patches is None:
            pixels = flattened(decode_image(image))
            encoder = self._image_model.encoder(patience=deadline.remaining() / 2)
            picture = Picture.read(pixels, encoder, with_text)
            with self._lock:
                self._pictures[key] = picture
        return picture
