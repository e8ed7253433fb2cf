"""The icon network and its training loop."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from tqdm import tqdm, trange

from barsmith_models.bars.vocabulary import ICONS
from barsmith_models.formats.readers.screenshot import icon_crop
from barsmith_models.icons.classifier import FILE_NAME
from barsmith_models.icons.ink import SIZE, ink_of
from barsmith_models.icons.locator import ANY_ICON, Locator, pixels_per_dp
from barsmith_models.training import scenes
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.export import export_onnx
from barsmith_models.training.glyphs import render_glyphs
from barsmith_models.training.layers import convolution
from barsmith_models.training.screens import screenshot_of

CLASSES = (*ICONS, "other")
STEPS = 8000
_BATCH = 128
_VIEWS_PER_SCENE = 4
_OTHER_SHARE = 0.12
_BACKDROPS = 300


@dataclass(frozen=True)
class Crop:
    image: Image.Image
    token: str
    app: str
    split: str


class IconNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *convolution(1, 16),
            *convolution(16, 48, stride=2),  # (B, 48, 16, 16)
            *convolution(48, 48),
            *convolution(48, 96, stride=2),  # (B, 96, 8, 8)
            *convolution(96, 96),
            *convolution(96, 128, stride=2),  # (B, 128, 4, 4)
            nn.Flatten(),
            nn.Linear(128 * 4 * 4, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(),
            nn.Dropout(0.2),
            nn.Linear(192, len(CLASSES)),
        )

    def forward(self, ink: Tensor) -> Tensor:
        """Probabilities (B, classes) from ink maps (B, SIZE, SIZE) of bytes."""
        logits: Tensor = self.layers(ink[:, None].float() / 255)
        return logits.softmax(-1)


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


def train_icons(
    data: Dataset, more_crops: Iterable[Crop], icon_sets: Path, seed: int, steps: int = STEPS
) -> IconNetwork:
    torch.manual_seed(seed)
    inks, labels = _examples(data, more_crops, icon_sets, random.Random(seed), steps * _BATCH)
    network = IconNetwork().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    for _ in trange(steps, desc="Training icons"):
        batch = torch.randint(len(labels), (_BATCH,))
        logits = network.layers(_warp(inks[batch, None].float() / 255))
        loss = nn.functional.cross_entropy(logits, labels[batch], label_smoothing=0.03)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    assert isinstance(network, IconNetwork)
    return network.eval()


def export_icons(network: IconNetwork, folder: Path) -> None:
    export_onnx(
        network,
        folder / FILE_NAME,
        inputs={"ink": torch.zeros((2, SIZE, SIZE), dtype=torch.uint8)},
        outputs=["probabilities"],
        varying_axes={"ink": [0], "probabilities": [0]},
        tokens=CLASSES,
    )


def _examples(
    data: Dataset, more_crops: Iterable[Crop], icon_sets: Path, rng: random.Random, views: int
) -> tuple[Tensor, Tensor]:
    """Ink maps and labels: mostly staged glyphs, and real crops where a class has them."""
    glyphs = render_glyphs(icon_sets, rng)
    crops = defaultdict(list)
    for crop in (*real_crops(data), *more_crops):
        if data.learns_from(crop.split):
            crops["other" if crop.token == "logo" else crop.token].append(crop.image)
    screens = [s for s in data.rows("screens/screens.jsonl") if data.learns_from(s["split"])]
    backdrops = [
        screenshot_of(screen, data).reduce(2)
        for screen in rng.sample(screens, min(_BACKDROPS, len(screens)))
    ]

    def scene(token: str) -> Image.Image:
        if rng.random() < min(0.3, 0.03 * len(crops[token])):
            return scenes.jitter(rng.choice(crops[token]), rng)
        if token == "other" and rng.random() < 0.15:
            return scenes.patch(backdrops, (48, 48), rng)
        if token == "other" and rng.random() < 0.03:
            return scenes.noise(rng)
        if token == "other" and rng.random() < 0.1:
            return scenes.stage(scenes.lettering(rng), backdrops, rng)
        return scenes.stage(
            rng.choice(glyphs[token]), backdrops, rng, tint=token != "national_flag"
        )

    # Icons that real bars use often are drawn somewhat more often.
    icons = [token for token in ICONS if glyphs[token]]
    weights = [(1 + len(crops[token])) ** 0.25 for token in icons]
    weights.append(sum(weights) * _OTHER_SHARE / (1 - _OTHER_SHARE))
    tokens = rng.choices([*icons, "other"], weights, k=views // _VIEWS_PER_SCENE)
    inks = np.stack([ink_of(scene(token)) for token in tqdm(tokens, desc="Staging glyphs")])
    return torch.from_numpy(inks), torch.tensor([CLASSES.index(token) for token in tokens])


def _warp(inks: Tensor) -> Tensor:
    """Slight random scale, shear, shift and stroke weight."""
    transform = torch.eye(2, 3) + 0.045 * torch.randn(len(inks), 2, 3)
    grid = nn.functional.affine_grid(transform, list(inks.shape), align_corners=False)
    warped = nn.functional.grid_sample(inks, grid, align_corners=False)
    return warped ** torch.exp(0.3 * torch.randn(len(inks), 1, 1, 1))
