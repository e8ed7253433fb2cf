"""`barsmith train`: from a data folder to a folder of models."""

import shutil
import tempfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from barsmith_models.onnx_model import SHIPPED
from barsmith_models.text_encoder import TextEncoder
from barsmith_models.training import icons, report, sequences
from barsmith_models.training.corpus import build_corpus
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.examples import Example, real_examples, written_examples
from barsmith_models.training.glyphs import download_icon_sets
from barsmith_models.training.patterns import build_index


@dataclass(frozen=True)
class Recipe:
    parts: Collection[str]
    seed: int = 0
    clusters: int = 10
    effort: float = 1.0
    """The share of the usual number of training steps."""
    icon_sets: Path | None = None
    text_model: Path | None = None

    def steps(self, usual: int) -> int:
        return max(10, round(usual * self.effort))


def train(data: Dataset, out: Path, recipe: Recipe) -> list[report.Figure]:
    """Rebuild the recipe's parts into `out`, and fill its gaps with the shipped ones."""
    out.mkdir(parents=True, exist_ok=True)
    figures = []
    # Work on a copy, so that a run that fails leaves a set of models that fit together.
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        folder = Path(scratch)
        for shipped in SHIPPED.iterdir():
            own = out / shipped.name
            shutil.copyfile(own if own.exists() else shipped, folder / shipped.name)
        if {"sequences", "patterns"} & set(recipe.parts):
            figures += _train_bars(data, folder, recipe)
        if "icons" in recipe.parts:
            figures += _train_icons(data, folder, recipe)
        for path in folder.iterdir():
            shutil.move(path, out / path.name)
    return figures


def _train_bars(data: Dataset, folder: Path, recipe: Recipe) -> list[report.Figure]:
    corpus = build_corpus(data)
    examples: list[Example] = []
    if "sequences" in recipe.parts:
        examples += real_examples([real for real in corpus if data.learns_from(real.split)])
        examples += written_examples()
    texts = {real.description for real in corpus}.union(*(e.wordings for e in examples))
    encoder = TextEncoder(recipe.text_model)
    pages = {text: encoder.embed(text) for text in tqdm(texts, desc="Embedding pages")}
    if examples:
        steps = recipe.steps(sequences.STEPS)
        network = sequences.train_sequences(examples, pages, recipe.seed, steps)
        sequences.export_sequences(network, folder)
    # New embeddings always need a new index.
    build_index(corpus, pages, folder, recipe.clusters, recipe.seed)
    held_out = [real for real in corpus if real.split == data.held_out]
    return report.hit_rates(report.sequence_outcomes(held_out, pages, folder))


def _train_icons(data: Dataset, folder: Path, recipe: Recipe) -> list[report.Figure]:
    icon_sets = recipe.icon_sets or download_icon_sets()
    network = icons.train_icons(data, icon_sets, recipe.seed, recipe.steps(icons.STEPS))
    icons.export_icons(network, folder)
    held_out = [crop for crop in icons.real_crops(data) if crop.split == data.held_out]
    return report.hit_rates(report.icon_outcomes(held_out, folder))
