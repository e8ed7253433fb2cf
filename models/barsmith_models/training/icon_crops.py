"""Real icons, cut from the labelled screens."""

from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image

from barsmith_models.formats.readers.screenshot import icon_crop
from barsmith_models.icons.locator import ANY_ICON, Locator, pixels_per_dp
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.icon_network import CLASSES
from barsmith_models.training.screens import screenshot_of


@dataclass(frozen=True)
class Crop:
    image: Image.Image
    token: str
    app: str
    split: str


def real_crops(data: Dataset) -> Iterator[Crop]:
    """Every icon and logo that has a box."""
    for screen in data.rows("screens/screens.jsonl"):
        boxed = [e for e in screen["bar"] if "box" in e and e["token"] in {*CLASSES, "logo"}]
        if boxed:
            image = screenshot_of(screen, data)
            for element in boxed:
                crop = image.crop(element["box"])
                yield Crop(crop, element["token"], screen["app"], screen["split"])


def located_crops(data: Dataset, locator: Locator) -> Iterator[Crop]:
    """Icons of the bars that have no boxes, wherever the locator sees the labelled elements."""
    for screen in data.rows("screens/screens.jsonl"):
        tokens = [element["token"] for element in screen["bar"] if "box" not in element]
        if tokens and data.learns_from(screen["split"]):
            image = screenshot_of(screen, data)
            sightings = locator.locate(image)[1]
            if [s.kind for s in sightings] == [ANY_ICON if t in CLASSES else t for t in tokens]:
                for sighting, token in zip(sightings, tokens, strict=True):
                    if token in {*CLASSES, "logo"}:
                        crop = icon_crop(image, sighting.box, pixels_per_dp(image))
                        yield Crop(crop, token, screen["app"], screen["split"])
