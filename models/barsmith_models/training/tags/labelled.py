"""The designs whose tags are known: Dribbble's shots, and the screens."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image
from tqdm import tqdm

from barsmith_models.image_encoder import ImageEncoder
from barsmith_models.tags.classifier import THRESHOLD, probability
from barsmith_models.tags.colors import color_odds
from barsmith_models.tags.features import Observed
from barsmith_models.tags.picture import Picture
from barsmith_models.tags.vocabulary import CATEGORY_OF, TagVocabulary
from barsmith_models.training.dataset import Dataset, Row
from barsmith_models.training.screen_text import lines_of
from barsmith_models.training.screens import screenshot_of

SHOTS = "tags/dribbble.jsonl"
TOPICS = frozenset({"screen", "layout"})

_RENAMED_TOPICS = {"news": "article", "maps": "map"}  # elsewhere these name kinds of app
_CURATED = TagVocabulary()
_FOLDS = 5
_BINS = 32


@dataclass(frozen=True)
class Labelled:
    design: Observed
    tags: Collection[str]
    categories: Collection[str]
    """Those in which it is known to lack any tag that it does not have."""
    group: str
    """Its app, or else its own id."""
    split: str
    id: str
    palette: Sequence[str] = ()
    """Of a shot, the commonest colour first."""
    histogram: Sequence[float] = ()
    colors: Sequence[str] = ()
    """A screen's, by rule."""

    @property
    def fold(self) -> int:
        return zlib.crc32(self.group.encode()) % _FOLDS


def shots(data: Dataset, vocabulary: TagVocabulary) -> list[Labelled]:
    return [
        Labelled(
            Observed(tags=row["tags"]),
            {name for name in map(vocabulary.find, row["tags"]) if name and name in CATEGORY_OF},
            set(CATEGORY_OF.values()),
            row["id"],
            row["split"],
            row["id"],
            list(filter(None, row["palette"])),
        )
        for row in data.rows(SHOTS)
    ]


def screens(data: Dataset, encoder: ImageEncoder) -> Iterator[Labelled]:
    for row in tqdm(list(data.rows("screens/screens.jsonl")), desc="Reading screens"):
        image = screenshot_of(row, data)
        picture = Picture.read(image, encoder, with_text=False)
        yield screen(row, image, replace(picture, lines=lines_of(row, data)))


def worded_pages(data: Dataset) -> Iterator[Labelled]:
    """Screens of which only the text is at hand."""
    pictured = {row["id"] for row in data.rows("screens/screens.jsonl")}
    for row in data.rows("screens/annotated.jsonl"):
        if row["id"] not in pictured:
            yield _labelled(row, Observed(lines=row["page_text"]))


def screen(row: Row, image: Image.Image, picture: Picture) -> Labelled:
    counts = np.array(image.histogram()).reshape(3 * _BINS, -1).sum(1)
    odds = color_odds(picture.colors)
    return replace(
        _labelled(row, Observed(picture.appearance, [line.text for line in picture.lines])),
        histogram=(counts / counts.sum()).tolist(),
        colors=[color for color in odds if probability(odds[color]) >= THRESHOLD],
    )


def _labelled(row: Row, design: Observed) -> Labelled:
    topic, category = row.get("topic") or row.get("screen_type") or "", row.get("category", "")
    labels = (_RENAMED_TOPICS.get(topic, topic), category.replace(" and ", " "))
    tags = list(filter(None, map(_CURATED.find, labels)))
    categories = [*(TOPICS if topic else ()), *(["app"] if category else ())]
    return Labelled(
        replace(design, tags=tags), tags, categories, row["app"], row["split"], row["id"]
    )
