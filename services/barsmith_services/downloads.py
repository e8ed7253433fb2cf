"""Downloads a pretrained model in the background, so that a download never holds up a start."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from barsmith_models.pretrained import PretrainedModel
from barsmith_models.text_encoder import TextEncoder

_Encoder = TypeVar("_Encoder")
_RETRY_SECONDS = 60

_log = logging.getLogger(__name__)


class Download(Generic[_Encoder]):
    def __init__(
        self,
        model: PretrainedModel,
        open_encoder: Callable[[Path | None], _Encoder],
        folder: Path | None,
        option: str,
    ) -> None:
        """`option` is the one that names `folder`, a local copy."""
        self._model = model
        self._open = open_encoder
        self._folder = folder
        self._option = option
        self._encoder: _Encoder | None = None
        self._first_attempt_over = threading.Event()
        self._download = threading.Thread(target=self._keep_trying, daemon=True)
        self._lock = threading.Lock()

    def load(self) -> None:
        """Open the model if it is on disk, and start its download if not."""
        with self._lock:
            if self._encoder or self._download.ident:
                return
            if self._folder or self._model.is_downloaded():
                self._encoder = self._open(self._folder)
            else:
                self._download.start()

    def encoder(self, patience: float) -> _Encoder | None:
        if not self._encoder:
            self.load()
        if not self._encoder:
            self._first_attempt_over.wait(patience)
        return self._encoder

    def why_missing(self) -> str:
        name = self._model.repository
        if self._first_attempt_over.is_set():
            return f"{name} could not be downloaded; {self._option} names a local copy"
        return f"{name} is still downloading"

    def _keep_trying(self) -> None:
        while not self._encoder:
            try:
                self._encoder = self._open(None)
            except Exception as error:  # the hub's client has no common error type
                _log.info("No %s yet: %s", self._model.repository, error)
            self._first_attempt_over.set()
            if not self._encoder:
                time.sleep(_RETRY_SECONDS)


TextModel = Download[TextEncoder]
