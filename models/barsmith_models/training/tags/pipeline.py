"""The tags' part of `barsmith train`."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from barsmith_models.image_encoder import DINOV2, GRAPH, ImageEncoder
from barsmith_models.tags import classifier, vocabulary
from barsmith_models.tags.background import save_background
from barsmith_models.tags.bundled import save_screen_tags
from barsmith_models.tags.features import Features
from barsmith_models.tags.fitting import Table
from barsmith_models.tags.mining import mine
from barsmith_models.tags.suggesting import Tagger
from barsmith_models.tags.vocabulary import CATEGORY_OF
from barsmith_models.text_encoder import TextEncoder
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.report import Figure, hit_rates
from barsmith_models.training.tags import labelled
from barsmith_models.training.tags.labelled import Labelled
from barsmith_models.training.tags.learning import learn_from_screens, learn_from_shots
from barsmith_models.training.tags.recommending import recommendation_outcomes
from barsmith_models.training.tags.screen_report import score_screens
from barsmith_models.training.tags.shot_report import score_shots
from barsmith_models.training.tags.vision_graph import export_vision_graph

_BACKGROUND = 400  # of each kind


def rebuild_tags(
    data: Dataset, folder: Path, text_model: Path | None, image_model: Path | None
) -> list[Figure]:
    image_model = image_model or DINOV2.download()
    export_vision_graph(image_model, folder / GRAPH.name)
    texts, images = TextEncoder(text_model), ImageEncoder(image_model)
    tagger, figures = learn_tags(data, list(labelled.screens(data, images)), texts, folder)
    return [*figures, *hit_rates(recommendation_outcomes(data, folder, tagger, texts, images))]


def learn_tags(
    data: Dataset, screens: Sequence[Labelled], encoder: TextEncoder, folder: Path
) -> tuple[Tagger, Iterator[Figure]]:
    """The figures are measured as they are asked for."""
    rows = data.rows(labelled.SHOTS)
    mined = mine([row["tags"] for row in rows if data.learns_from(row["split"])], encoder)
    (folder / vocabulary.FILE_NAME).write_bytes(mined.pack())
    tagger = Tagger({}, vocabulary.TagVocabulary([mined]), Features(encoder, remembered=None))
    shots = labelled.shots(data, tagger.vocabulary)
    pages = [*screens, *labelled.worded_pages(data)]

    def learned_from(designs: Sequence[Labelled]) -> list[Labelled]:
        return [design for design in designs if data.learns_from(design.split)]

    from_shots = learn_from_shots(learned_from(shots), tagger)
    classifiers = learn_from_screens(learned_from(pages), from_shots, tagger)
    (folder / classifier.FILE_NAME).write_bytes(classifier.pack(classifiers))
    tagger = replace(tagger, classifiers=classifiers)
    save_screen_tags({screen.id: screen_tags(screen, tagger) for screen in screens}, folder)
    samples = (
        design
        for designs in map(learned_from, (screens, shots))
        for design in random.Random(0).sample(designs, min(_BACKGROUND, len(designs)))
    )
    # A screen's two labels are nothing like an owner's tags.
    background = (replace(s.design, tags=()) if s.histogram else s.design for s in samples)
    save_background(Table.of([tagger.features.views(tagger.named(d)) for d in background]), folder)

    def scored(designs: Sequence[Labelled]) -> list[Labelled]:
        return [d for d in designs if d.split == data.held_out or data.learns_from(d.split)]

    folds = sorted({"valid", data.held_out})
    return tagger, chain(
        score_shots(scored(shots), tagger, folds), score_screens(scored(pages), from_shots, tagger)
    )


def screen_tags(screen: Labelled, tagger: Tagger) -> list[str]:
    """Its labels and colours, and guesses only in the categories that its labels leave open."""
    guesses = tagger.likely(screen.design, None, is_mobile=True)
    closed = {*screen.categories, "color"}
    return [*screen.tags, *screen.colors, *(g for g in guesses if CATEGORY_OF[g] not in closed)]
