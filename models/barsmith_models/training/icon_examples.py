"""Ink maps to learn from: glyphs staged as crops, and real crops cut anew."""

import os
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor
from torch.utils.data import DataLoader
from tqdm import tqdm

from barsmith_models.icons.ink import SIZE, STRONGEST, ink_of
from barsmith_models.training import staging
from barsmith_models.training.glyphs import Glyph
from barsmith_models.training.icon_crops import Crop
from barsmith_models.training.icon_network import CLASSES
from barsmith_models.training.sketches import SKETCHES, Backdrops

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
_CHUNK = 500
_OTHER_SHARE = 0.15


@dataclass(frozen=True)
class Examples:
    inks: Tensor
    labels: Tensor
    sources: Tensor
    """The place of each one's glyph or crop, among those given."""

    def to(self, device: torch.device) -> "Examples":
        return Examples(self.inks.to(device), self.labels.to(device), self.sources.to(device))

    def __getitem__(self, chosen: Tensor) -> "Examples":
        return Examples(self.inks[chosen], self.labels[chosen], self.sources[chosen])


def staged_glyphs(glyphs: Sequence[Glyph], backdrops: Backdrops, count: int, seed: int) -> Examples:
    """Every icon about equally often."""
    chunks = [glyphs[start : start + _CHUNK] for start in range(0, len(glyphs), _CHUNK)]
    images = [image for chunk in _in_parallel(_render, chunks, "Rendering") for image in chunk]
    sizes = Counter(glyph.token for glyph in glyphs)
    shares = defaultdict(lambda: (1 - _OTHER_SHARE) / len(sizes), other=_OTHER_SHARE)
    weights = [shares[glyph.token] / sizes[glyph.token] for glyph in glyphs]
    sources = [(image, glyph.token) for image, glyph in zip(images, glyphs, strict=True)]
    return _examples(partial(_stage, backdrops), sources, weights, count, seed)


def recut_crops(crops: Sequence[Crop], backdrops: Backdrops, count: int, seed: int) -> Examples:
    """An app's icon counts once, and a class by the square root of its apps."""
    repeats = Counter((crop.app, crop.token) for crop in crops)
    apps = Counter(token for _, token in repeats)
    weights = [1 / repeats[crop.app, crop.token] / apps[crop.token] ** 0.5 for crop in crops]
    sources = [(crop.image, "other" if crop.token == "logo" else crop.token) for crop in crops]
    return _examples(partial(_recut, backdrops), sources, weights, count, seed)


_Source = tuple[Image.Image, str]
_View = Callable[[Image.Image, str, random.Random], Image.Image]


def _render(glyphs: Sequence[Glyph]) -> list[Image.Image]:
    return [g.render() if g.is_coloured else g.render().getchannel("A") for g in glyphs]


def _stage(backdrops: Backdrops, glyph: Image.Image, token: str, rng: random.Random) -> Image.Image:
    if token == "other" and rng.random() < 0.12:
        return staging.no_icon(backdrops, rng)
    if token in SKETCHES and rng.random() < (0.07 if token == "other" else 0.3):
        glyph = SKETCHES[token](backdrops, rng)
    elif token == "other":  # which it stays, whichever way it faces
        glyph = glyph.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if rng.random() < 0.5 else glyph
    return staging.stage(glyph, backdrops, rng)


def _recut(backdrops: Backdrops, crop: Image.Image, _: str, rng: random.Random) -> Image.Image:
    if rng.random() < 0.25:  # its ink, in other surroundings
        mask = np.abs(ink_of(crop)).max(0) * (255 / STRONGEST)
        return staging.stage(Image.fromarray(mask.astype(np.uint8)), backdrops, rng)
    return staging.recut(crop, rng)


def _examples(
    view: _View, sources: Sequence[_Source], weights: Sequence[float], count: int, seed: int
) -> Examples:
    chosen = random.Random(seed).choices(range(len(sources)), weights, k=count)
    starts = range(0, count, _CHUNK)
    jobs = [(f"{seed} {start}", chosen[start : start + _CHUNK]) for start in starts]
    inks = np.empty((count, 3, SIZE, SIZE), np.int8)
    chunks = _in_parallel(partial(_inks, view, sources), jobs, "Staging")
    for start, chunk in zip(starts, chunks, strict=True):
        inks[start : start + _CHUNK] = chunk
    labels = torch.tensor([CLASSES.index(token) for _, token in sources])
    return Examples(torch.from_numpy(inks), labels[chosen], torch.tensor(chosen))


def _inks(view: _View, sources: Sequence[_Source], job: tuple[str, list[int]]) -> NDArray[np.int8]:
    seed, chosen = job
    rng = random.Random(seed)  # one for each job, so that the number of processes changes nothing
    return np.stack([ink_of(view(*sources[place], rng)) for place in chosen])


def _in_parallel(work: Callable[[_Job], _Result], jobs: list[_Job], what: str) -> Iterable[_Result]:
    """Unlike a pool's `map`, a loader hands `work` and its images to each process only once."""
    workers = min(os.cpu_count() or 1, len(jobs) - 1)
    loader: DataLoader[Any] = DataLoader(jobs, None, num_workers=workers, collate_fn=work)  # type: ignore[arg-type]
    return tqdm(loader, desc=f"{what} icons")
