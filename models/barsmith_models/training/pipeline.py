"""`barsmith train`: from a data folder to a folder of models."""

import random
import shutil
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from barsmith_models.bars.bar import Bar
from barsmith_models.onnx_model import SHIPPED, missing_models
from barsmith_models.patterns.corpus import RealBar, load_corpus
from barsmith_models.sequences.model import SequenceModel
from barsmith_models.tags.features import Observed
from barsmith_models.text_encoder import TextEncoder
from barsmith_models.training import locator, report, sequences, structures
from barsmith_models.training.corpus import build_corpus
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.evaluation import rows, suggestions
from barsmith_models.training.examples import (
    Example,
    library_examples,
    real_examples,
    texts_of,
    written_examples,
)
from barsmith_models.training.glyphs import download_icon_sets, render_glyphs, render_logos
from barsmith_models.training.icon_pipeline import rebuild_icons
from barsmith_models.training.mock_screens import MockScreens
from barsmith_models.training.page_words import page_words
from barsmith_models.training.patterns import build_index
from barsmith_models.training.screens import real_screens
from barsmith_models.training.sequence_network import export_networks
from barsmith_models.training.tags.adapting import adapt_tags
from barsmith_models.training.tags.labelled import SHOTS
from barsmith_models.training.tags.pipeline import rebuild_tags


@dataclass(frozen=True)
class Recipe:
    parts: Collection[str]
    seed: int = 0
    clusters: int = 10
    effort: float = 1.0
    """The share of the usual number of training steps."""
    icon_sets: Path | None = None
    text_model: Path | None = None
    image_model: Path | None = None
    library: Sequence[Bar] = ()
    """The user's own bars, for the sequence model to adapt to."""
    tagged: Sequence[Observed] = ()
    """The user's own designs, for the tags to adapt to."""

    def steps(self, usual: int) -> int:
        return max(12, round(usual * self.effort))


def train(data: Dataset | None, out: Path, recipe: Recipe) -> list[str]:
    """Rebuild the recipe's parts into `out`, fill its gaps with the shipped ones, and report.

    Without `data`, sequences and patterns are built from the corpus that ships, and tags adapt.
    """
    out.mkdir(parents=True, exist_ok=True)
    figures: list[report.Figure] = []
    notes = []
    # Work on a copy, so that a run that fails leaves a set of models that fit together.
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        folder, start = Path(scratch), SHIPPED if missing_models(out) else out
        for shipped in SHIPPED.iterdir():
            shutil.copyfile(start / shipped.name, folder / shipped.name)
        if {"sequences", "patterns"} & set(recipe.parts):
            corpus = build_corpus(data) if data else load_corpus(folder)
            figures += _train_bars(corpus, data, folder, recipe)
        if data and "locator" in recipe.parts:
            _train_locator(data, folder, recipe)
        if data and "icons" in recipe.parts:
            icon_sets = recipe.icon_sets or download_icon_sets()
            figures += rebuild_icons(data, folder, icon_sets, recipe.seed, recipe.steps)
        if data and {"icons", "locator"} & set(recipe.parts):
            figures += report.hit_rates(report.screenshot_outcomes(data, folder))
        if data and "tags" in recipe.parts:
            if (data.folder / SHOTS).is_file():
                figures += rebuild_tags(data, folder, recipe.text_model, recipe.image_model)
            else:
                notes.append(f"The tags were not rebuilt, since the data has no {SHOTS}.")
        if recipe.tagged and "tags" in recipe.parts:
            adapted = adapt_tags(recipe.tagged, folder, recipe.text_model)
            notes.append(f"Tags that your library teaches better: {', '.join(adapted) or 'none'}.")
        for path in folder.iterdir():
            path.replace(out / path.name)
    return [*(f"[{data.held_out if data else 'test'}] {figure}" for figure in figures), *notes]


def _train_bars(
    corpus: list[RealBar], data: Dataset | None, folder: Path, recipe: Recipe
) -> list[report.Figure]:
    examples: list[Example] = []
    words = page_words(data) if "sequences" in recipe.parts else {}
    if "sequences" in recipe.parts:
        splits = data or Dataset(folder)
        examples += real_examples([r for r in corpus if splits.learns_from(r.split)], words)
        examples += written_examples()
        examples += library_examples(recipe.library, sum(example.weight for example in examples))
    held_out = list(real_examples(rows.held_out_bars(data, corpus), words))
    texts = texts_of([*examples, *held_out]) | {real.description for real in corpus}
    vectors = sequences.embed_texts(TextEncoder(recipe.text_model), texts)
    if examples:
        seed, steps = recipe.seed, recipe.steps
        embedder = structures.train_structures(examples, seed, steps(structures.STEPS))
        structures.export_structures(embedder, folder)
        networks = sequences.train_sequences(examples, vectors, seed, steps(sequences.STEPS))
        export_networks(*networks, folder)
    # New embeddings always need a new index.
    build_index(corpus, vectors, folder, recipe.clusters, recipe.seed)
    adviser = suggestions.on_pages(SequenceModel(folder), vectors, suggestions.Context())
    return report.hit_rates(
        (figure, example.app, hit)
        for example in held_out
        for figure, hit in suggestions.hits(adviser, example)
        if figure in suggestions.HEADLINES
    )


def _train_locator(data: Dataset, folder: Path, recipe: Recipe) -> None:
    icon_sets, rng = recipe.icon_sets or download_icon_sets(), random.Random(recipe.seed)
    screens = list(tqdm(real_screens(data), desc="Loading screens"))
    bars = [real for real in build_corpus(data) if data.learns_from(real.split)]
    mocks = MockScreens(bars, screens, render_glyphs(icon_sets, rng), render_logos(icon_sets, rng))
    network = locator.train_locator(screens, mocks, recipe.seed, recipe.steps(locator.STEPS))
    locator.export_locator(network, folder)
