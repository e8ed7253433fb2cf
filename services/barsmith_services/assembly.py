"""Builds servicers from settings."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

from barsmith_models.errors import InvalidInputError
from barsmith_models.image_encoder import DINOV2, ImageEncoder
from barsmith_models.onnx_model import SHIPPED, missing_models
from barsmith_models.text_encoder import MINILM, TextEncoder
from barsmith_services.cache import EmbeddingCache
from barsmith_services.calls import Servicer
from barsmith_services.downloads import Download, TextModel
from barsmith_services.gateway import Gateway
from barsmith_services.icon_service import IconService
from barsmith_services.library.index import FILE_NAME, Library
from barsmith_services.pattern_service import PatternService
from barsmith_services.sequence_service import SequenceService
from barsmith_services.settings import Settings
from barsmith_services.tag_service import TagService
from barsmith_services.transport.remote import remote

_Servicer = TypeVar("_Servicer", bound=Servicer)


class Assembly:
    def __init__(self, settings: Settings, *, lazy: bool = False) -> None:
        """A lazy assembly loads each model when it is first called for, which suits one call."""
        self._settings = settings
        self._models = settings.models or SHIPPED
        self._lazy = lazy
        if missing := missing_models(self._models):
            raise InvalidInputError(
                f"{self._models} lacks {missing[-1]}: write it with this release's `barsmith train`"
            )

    def gateway(self, token: str) -> Gateway:
        def reach(name: str, kind: type[_Servicer], build: Callable[[], _Servicer]) -> _Servicer:
            if address := self._settings.addresses.get(name):
                return remote(kind, address, token, self._settings.tls_ca)
            return cast(_Servicer, _OnFirstUse(build)) if self._lazy else build()

        return Gateway(
            sequences=reach("sequence", SequenceService, self.sequence),
            icons=reach("icon", IconService, self.icon),
            patterns=reach("pattern", PatternService, self.pattern),
            tags=reach("tag", TagService, self.tag),
        )

    def icon(self) -> IconService:
        return IconService(self._models)

    def sequence(self) -> SequenceService:
        return SequenceService(self._models, self._text_model, self._cache())

    def pattern(self) -> PatternService:
        return PatternService(self._models, self._library)

    def tag(self) -> TagService:
        folder = self._settings.image_model
        image_model = Download(DINOV2, ImageEncoder, folder, "--image-model")
        if folder:
            image_model.load()
        return TagService(self._models, self._library, self._text_model, image_model)

    @cached_property
    def _text_model(self) -> TextModel:
        text_model = Download(MINILM, TextEncoder, self._settings.text_model, "--text-model")
        if self._settings.text_model or not self._lazy:
            text_model.load()
        return text_model

    @cached_property
    def _library(self) -> Library:
        location = self._settings.database_url or self._settings.data_dir / FILE_NAME
        return Library(location, self._models)

    def _cache(self) -> EmbeddingCache:
        if not self._settings.redis_url:
            return EmbeddingCache()
        from barsmith_services.redis_store import RedisStore  # slow to import

        return EmbeddingCache(RedisStore(self._settings.redis_url))


class _OnFirstUse:
    def __init__(self, build: Callable[[], Servicer]) -> None:
        self._build = build

    @cached_property
    def _servicer(self) -> Servicer:
        return self._build()

    def __getattr__(self, name: str) -> Any:
        try:
            return getattr(self._servicer, name)
        except OSError as error:  # the caller is the user who named the folder
            raise InvalidInputError(str(error)) from None
