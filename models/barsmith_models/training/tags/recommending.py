"""How often a screenshot with its bar painted out is recommended the pattern that it had."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from tqdm import tqdm

from barsmith_models.bars.bar import Bar
from barsmith_models.bars.description import Description, blend, describe
from barsmith_models.image_encoder import ImageEncoder
from barsmith_models.patterns.index import BarIndex
from barsmith_models.sequences.model import NO_TEXT, SequenceModel
from barsmith_models.tags.features import Observed
from barsmith_models.tags.picture import Picture
from barsmith_models.tags.suggesting import Tagger
from barsmith_models.text_encoder import TextEncoder, Vector
from barsmith_models.training.dataset import Dataset, Row
from barsmith_models.training.evaluation import suggestions
from barsmith_models.training.evaluation.rows import screen_ids
from barsmith_models.training.examples import Example
from barsmith_models.training.page_words import bar_end, lines_below_bar
from barsmith_models.training.screens import screenshot_of


def recommendation_outcomes(
    data: Dataset, folder: Path, tagger: Tagger, texts: TextEncoder, images: ImageEncoder
) -> Iterator[tuple[str, str, bool]]:
    index, model = BarIndex(folder), SequenceModel(folder)
    # The index holds the held-out apps' own bars, which must not vote.
    silenced = np.array([0 if data.learns_from(real.split) else -9 for real in index.bars], "f")
    heard = [real for real in index.bars if data.learns_from(real.split)]
    pattern_of = {s: n for n, pattern in enumerate(index.patterns) for s in pattern.structures}
    screens = screen_ids(data)
    uses = Counter(pattern_of[real.bar.structure] for real in heard if real.source in screens)
    commonest = [number for number, _ in uses.most_common()]
    rows = [
        r for r in data.rows("screens/screens.jsonl") if r["bar"] and r["split"] == data.held_out
    ]
    for row in tqdm(rows, "Recommending"):
        subject, background = describe(Bar(), *_description(row, data, tagger, images))
        vectors = {
            text: texts.embed(text) if text else NO_TEXT for text in ("", subject, background)
        }
        page = blend(vectors[subject], vectors[background]) if subject or background else None
        advised = [number for number, _ in index.recommend(index.relevance(page) + silenced)]
        bar = Bar.of(element["token"] for element in row["bar"])
        truth = index.nearest_pattern(model.embed(bar.structure))
        for method, ranked in (("the commonest", commonest), ("from the screenshot", advised)):
            yield f"Pattern first, {method}", row["app"], truth in ranked[:1]
            yield f"Pattern in the top 3, {method}", row["app"], truth in ranked[:3]
        for method, example in {
            "with no context": Example(bar, [""]),
            "from the screenshot": Example(bar, [subject], background=background),
        }.items():
            for figure, hit in _advice(model, vectors, example):
                yield f"{figure}, {method}", row["app"], hit


def _description(row: Row, data: Dataset, tagger: Tagger, images: ImageEncoder) -> Description:
    picture = Picture.read(_painted_out(screenshot_of(row, data), row), images, with_text=False)
    picture = replace(picture, lines=lines_below_bar(row, data))
    design = Observed(picture.appearance, [line.text for line in picture.lines])
    return tagger.description(design, tagger.missing(design, picture))


def _painted_out(screen: Image.Image, row: Row) -> Image.Image:
    """In the colour of the page."""
    colour: Sequence[float] = np.median(np.asarray(screen.reduce(8)), (0, 1)).tolist()
    screen.paste(tuple(map(round, colour)), (0, 0, screen.width, bar_end(row, screen.width)))
    return screen


def _advice(
    model: SequenceModel, vectors: Mapping[str, Vector], example: Example
) -> Iterator[tuple[str, bool]]:
    adviser = suggestions.on_pages(model, vectors, suggestions.Context(words=True))
    shown = {suggestions.NEXT_ACTION, suggestions.SKELETON}
    return ((name, hit) for name, hit in suggestions.hits(adviser, example) if name in shown)
