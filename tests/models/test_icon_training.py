import random

import numpy as np
import pytest
import torch
from PIL import Image

from barsmith_models.icons.classifier import FILE_NAME
from barsmith_models.icons.ink import ink_of
from barsmith_models.onnx_model import SHIPPED, open_session
from barsmith_models.training import staging
from barsmith_models.training.icon_crops import Crop
from barsmith_models.training.icon_examples import recut_crops
from barsmith_models.training.icon_network import eager_network, export_icons
from barsmith_models.training.icon_report import Answer, class_mean, crop_figures
from drawings import TOKENS, draw_icon

BACKDROPS = [Image.radial_gradient("L").convert("RGB")]


def served(folder, inks):
    return open_session(folder / FILE_NAME).run(None, {"ink": inks})[0]


def test_the_shipped_weights_answer_alike_in_torch_and_exported_again(tmp_path):
    rng = random.Random(0)
    masks = [draw_icon(token, paper=(0, 0, 0, 0)).getchannel("A") for token in TOKENS * 10]
    inks = np.stack([ink_of(staging.stage(mask, BACKDROPS, rng)) for mask in masks])
    network = eager_network(SHIPPED)
    expected = network(torch.from_numpy(inks)).numpy()
    export_icons(network, torch.from_numpy(inks), tmp_path)
    for folder in (SHIPPED, tmp_path):
        np.testing.assert_allclose(served(folder, inks), expected, atol=0.1)


def test_an_icon_that_one_app_repeats_is_not_drawn_more_often():
    add, close = (draw_icon(token, size=24).convert("RGB") for token in ("add", "close"))
    crops = [Crop(close, "close", "a", "train"), *[Crop(add, "add", "b", "train")] * 50]
    examples = recut_crops(crops, BACKDROPS, count=200, seed=0)
    assert (examples.sources == 0).float().mean() == pytest.approx(0.5, abs=0.1)


def test_each_class_counts_the_same_in_the_mean():
    answers = [Answer(f"app{n}", "menu", "menu") for n in range(9)] + [Answer("z", "add", "close")]
    [figure] = class_mean("mean", answers)
    assert (figure.value, figure.low, figure.high, figure.count) == (0.5, 0.5, 1, 10)


def test_other_is_scored_both_ways_and_logos_not_at_all():
    pairs = [("other", "other"), ("add", "other"), ("menu", "menu"), ("logo", "other")]
    figures = crop_figures([Answer("app", *pair) for pair in pairs], common={"add", "menu"})
    assert {figure.name: figure.value for figure in figures} == {
        "Icon right": 2 / 3,
        "Mean of common classes": 0.5,
        "Unknown icon called `other`": 1,
        "Answer `other` right": 0.5,
    }
