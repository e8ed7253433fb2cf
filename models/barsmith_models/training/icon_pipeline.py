"""The `icons` part of `barsmith train`."""

import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from barsmith_models.icons.classifier import IconClassifier
from barsmith_models.icons.ink import ink_of
from barsmith_models.icons.locator import Locator
from barsmith_models.training import icon_report
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.glyphs import Glyph, pick_glyphs
from barsmith_models.training.icon_crops import Crop, located_crops, real_crops
from barsmith_models.training.icon_examples import Examples, recut_crops, staged_glyphs
from barsmith_models.training.icon_network import IconNetwork, export_icons
from barsmith_models.training.icon_report import Answer
from barsmith_models.training.icons import DEVICE, learn_crops, learn_glyphs
from barsmith_models.training.report import Figure
from barsmith_models.training.screens import screenshot_of

# How many examples are made, and how many the network then sees.
_STAGED, _GLYPH_VIEWS = 400_000, 1_600_000
_RECUT, _CROP_VIEWS = 40_000, 64_000
_BACKDROPS = 200
_FOLDS = 5
_CALIBRATION = 1024
_SET_ICON = (32, 32)  # about an icon's size in the screens

Scale = Callable[[int], int]
"""Turns a usual amount of training into this run's."""


@dataclass(frozen=True)
class Material:
    glyphs: Sequence[Glyph]
    boxed: Sequence[Crop]
    located: Sequence[Crop]
    backdrops: list[Image.Image]


def rebuild_icons(
    data: Dataset, folder: Path, icon_sets: Path, seed: int, scale: Scale
) -> list[Figure]:
    """Trains the classifier into `folder`, and scores it."""
    return train_and_score(gather(data, folder, icon_sets, seed), data, folder, seed, scale)


def gather(data: Dataset, folder: Path, icon_sets: Path, seed: int) -> Material:
    rng = random.Random(seed)
    glyphs = pick_glyphs(icon_sets, rng)
    rows = [row for row in data.rows("screens/screens.jsonl") if data.learns_from(row["split"])]
    screens = (screenshot_of(row, data) for row in rng.sample(rows, min(_BACKDROPS, len(rows))))
    pages = [screen.crop((0, screen.height // 6, *screen.size)).reduce(3) for screen in screens]
    return Material(glyphs, [*real_crops(data)], [*located_crops(data, Locator(folder))], pages)


def train_and_score(
    material: Material, splits: Dataset, folder: Path, seed: int, scale: Scale
) -> list[Figure]:
    glyphs = [glyph for glyph in material.glyphs if glyph.split == "train"]
    boxed = [crop for crop in material.boxed if splits.learns_from(crop.split)]
    crops = [*boxed, *material.located]
    staged = staged_glyphs(glyphs, material.backdrops, scale(_STAGED), seed)
    recut = recut_crops(crops, material.backdrops, scale(_RECUT), seed)
    typical = torch.cat([staged.inks[:_CALIBRATION], recut.inks[:_CALIBRATION]])
    staged, recut = staged.to(DEVICE), recut.to(DEVICE)
    from_glyphs = learn_glyphs(staged, seed, scale(_GLYPH_VIEWS))

    def taught(real: Examples) -> IconNetwork:
        return learn_crops(from_glyphs, staged, real, seed, scale(_CROP_VIEWS))

    export_icons(taught(recut), typical, folder)

    # Only the short second stage sees real crops, so each fold repeats just that.
    folds = torch.tensor([_fold(crop) for crop in crops], device=DEVICE)[recut.sources]
    crossed: list[Answer] = []
    for fold in range(_FOLDS):
        unseen = [crop for crop in boxed if _fold(crop) == fold]
        if unseen and (folds != fold).any():
            crossed += _eager_answers(taught(recut[folds != fold]), unseen)

    classifier = IconClassifier(folder)
    real = [(c.image, c.token, c.app) for c in material.boxed if c.split == splits.held_out]
    drawn = [
        (glyph.render().resize(_SET_ICON, Image.Resampling.LANCZOS), glyph.token, glyph.icon_set)
        for glyph in material.glyphs
        if glyph.split == splits.held_out
    ]
    common = icon_report.common_classes(crop.token for crop in material.boxed)
    return [
        *icon_report.crop_figures(_served_answers(classifier, real), common),
        *icon_report.crop_figures(crossed, common, ", cross-validated"),
        *icon_report.set_figures(_served_answers(classifier, drawn), common),
    ]


def _fold(crop: Crop) -> int:
    return zlib.crc32(crop.app.encode()) % _FOLDS


def _served_answers(
    classifier: IconClassifier, cases: Sequence[tuple[Image.Image, str, str]]
) -> list[Answer]:
    rankings = classifier.classify([ink_of(image) for image, _, _ in cases], limit=1)
    return [
        Answer(owner, truth, given)
        for (_, truth, owner), [(given, _)] in zip(cases, rankings, strict=True)
    ]


@torch.inference_mode()
def _eager_answers(network: IconNetwork, crops: Sequence[Crop]) -> Iterator[Answer]:
    inks = torch.from_numpy(np.stack([ink_of(crop.image) for crop in crops]))
    for crop, best in zip(crops, network(inks).argmax(1), strict=True):
        yield Answer(crop.app, crop.token, network.tokens[best])
