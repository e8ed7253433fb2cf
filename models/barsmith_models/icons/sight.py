from dataclasses import dataclass
from pathlib import Path

from barsmith_models.icons.classifier import IconClassifier
from barsmith_models.icons.locator import Locator
from barsmith_models.icons.ocr import TextReader


@dataclass(frozen=True)
class Sight:
    """The models that look at pixels."""

    icons: IconClassifier
    locator: Locator
    text: TextReader

    @classmethod
    def load(cls, folder: Path) -> "Sight":
        return cls(IconClassifier(folder), Locator(folder), TextReader())
