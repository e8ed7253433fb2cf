"""Downloads the text model in the background, so that a download never holds up a start."""

import logging
import threading
import time
from pathlib import Path

from barsmith_models.text_encoder import MINILM, TextEncoder

_RETRY_SECONDS = 60

_log = logging.getLogger(__name__)


class TextModel:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._encoder: TextEncoder | None = None
        self._first_attempt_over = threading.Event()
        self._download = threading.Thread(target=self._keep_trying, daemon=True)
        self._lock = threading.Lock()

    def load(self) -> None:
        """Open the model if it is on disk, and start its download if not."""
        with self._lock:
            if self._encoder or self._download.ident:
                return
            if self._folder or MINILM.is_downloaded():
                self._encoder = TextEncoder(self._folder)
            else:
                self._download.start()

    def encoder(self, patience: float) -> TextEncoder | None:
        self.load()
        if not self._encoder:
            self._first_attempt_over.wait(patience)
        return self._encoder

    def why_missing(self) -> str:
        if self._first_attempt_over.is_set():
            return f"{MINILM.repository} could not be downloaded; --text-model names a local copy"
        return f"{MINILM.repository} is still downloading"

    def _keep_trying(self) -> None:
        while not self._encoder:
            try:
                self._encoder = TextEncoder()
            except Exception as error:  # the hub's client has no common error type
                _log.info("No text model yet: %s", error)
            self._first_attempt_over.set()
            if not self._encoder:
                time.sleep(_RETRY_SECONDS)
