"""The `icons` part of `barsmith train`."""

from collections.abc import Callable
from pathlib import Path

from barsmith_models.icons.classifier import IconClassifier
from barsmith_models.icons.ink import ink_of
from barsmith_models.icons.locator import Locator
from barsmith_models.training import icons
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.report import Figure, hit_rates


def rebuild_icons(
    data: Dataset, folder: Path, icon_sets: Path, seed: int, steps: Callable[[int], int]
) -> list[Figure]:
    """Trains the classifier into `folder`, and scores it. `steps` scales the usual numbers."""
    located = icons.located_crops(data, Locator(folder))
    network = icons.train_icons(data, located, icon_sets, seed, steps(icons.STEPS))
    icons.export_icons(network, folder)
    crops = [c for c in icons.real_crops(data) if c.split == data.held_out and c.token != "logo"]
    answers = IconClassifier(folder).classify([ink_of(crop.image) for crop in crops], limit=1)
    return hit_rates(
        ("Icon right", crop.app, token == crop.token)
        for crop, [(token, _)] in zip(crops, answers, strict=True)
    )
