"""The locator's network and training loop.

It reads the top of a screen as speech is read, column by column, with the CTC loss. So it learns
from every labelled bar, and needs boxes only for some.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from tqdm import trange

from barsmith_models.icons import locator
from barsmith_models.icons.locator import ANY_ICON, COLUMN, TALLEST_STRIP, THUMBNAIL, WIDTH
from barsmith_models.training.export import export_onnx
from barsmith_models.training.layers import convolution, has_bfloat16
from barsmith_models.training.mock_screens import MockScreens
from barsmith_models.training.screens import Screen, vary

_TEXTS = ("title", "button", "field", "logo")
# Icons whose place in the bar says as much as their shape.
_PLACED = ("arrow_backward", "menu", "close", "more", "search", "expand_more", "switcher", "avatar")
KINDS = ("nothing", *_TEXTS, ANY_ICON, *_PLACED)
STEPS = 10_000
_BARS, _OTHERS, _MOCKS = 10, 5, 9  # in a batch
_ROW = 16
_SHORT_STRIP = 112
_BOX_UNIT = 16


class LocatorNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            *convolution(3, 16, stride=2),
            *convolution(16, 32, stride=2),
            *convolution(32, 32),
            *convolution(32, 64, stride=2),
            *convolution(64, 64),
            *convolution(64, 96, stride=(2, 1)),  # (B, 96, rows, columns)
        )
        self.surroundings = nn.Sequential(*convolution(96, 96), *convolution(96, 96))
        self.depth = nn.Parameter(torch.zeros(96, TALLEST_STRIP // _ROW, 1))
        self.along_row = nn.Conv2d(96, 96, 1)
        self.attention = nn.Sequential(nn.Conv2d(96, 32, 1), nn.ReLU(), nn.Conv2d(32, 1, 1))
        self.along_bar = nn.GRU(96, 64, batch_first=True, bidirectional=True)
        self.columns = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(224, 128), nn.ReLU(), nn.Linear(128, len(KINDS) + 4)
        )
        self.whole_screen = nn.Sequential(
            *convolution(3, 16, stride=2),
            *convolution(16, 32, stride=2),
            *convolution(32, 48, stride=2),
            *convolution(48, 64, stride=2),
        )
        self.visibility = nn.Sequential(
            nn.Dropout(0.2), nn.Linear(224 + 128, 64), nn.ReLU(), nn.Linear(64, 1)
        )

    def forward(self, strip: Tensor, thumbnail: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """From bytes (B, H, W, 3): the logit that a bar is visible (B,), and for each column
        the log-probabilities of the kinds (B, columns, kinds) and a box (B, columns, 4).
        """
        with torch.autocast("cpu", enabled=self.training and has_bfloat16()):
            grid = self.shapes(_normalised(strip))
            grid = grid + self.depth[:, : grid.shape[2]] + self.along_row(grid.mean(3, True))
            grid = grid + self.surroundings(grid)
        grid = grid.float()
        # Each column picks its own row, since a large title sits below the icons.
        weights = self.attention(grid).softmax(2)  # (B, 1, rows, columns)
        local = (grid * weights).sum(2).transpose(1, 2)  # (B, columns, 96)
        features = torch.cat([local, self.along_bar(local)[0]], 2)
        scores, sizes = self.columns(features).split([len(KINDS), 4], 2)

        x = (torch.arange(grid.shape[3]) + 0.5) * COLUMN
        y = (weights[:, 0] * (torch.arange(grid.shape[2])[:, None] + 0.5) * _ROW).sum(1)
        left, right, shift, half_height = (sizes * _BOX_UNIT).unbind(2)
        y = y + shift
        boxes = torch.stack([x - left, y - half_height, x + right, y + half_height], 2)

        screen = self.whole_screen(_normalised(thumbnail))
        summary = torch.cat([features.amax(1), screen.mean((2, 3)), screen.amax((2, 3))], 1)
        return self.visibility(summary)[:, 0], scores.log_softmax(2), boxes


def _normalised(pixels: Tensor) -> Tensor:
    return pixels.permute(0, 3, 1, 2).float() / 128 - 1


def train_locator(
    screens: Sequence[Screen], mocks: MockScreens, seed: int, steps: int = STEPS
) -> LocatorNetwork:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    bars = [screen for screen in screens if screen.state == "bar"]
    others = [screen for screen in screens if screen.state != "bar"] or bars
    network = LocatorNetwork()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3, total_steps=steps, pct_start=0.1
    )
    for step in trange(steps, desc="Training the locator"):
        drawn = [mocks.draw(rng) for _ in range(_MOCKS)]
        drawn += rng.choices(bars, k=_BARS) + rng.choices(others, k=_OTHERS)
        batch = [vary(screen, rng) for screen in drawn]
        # Most bars end early, and a short strip is quicker.
        loss = _loss(network, batch, rng, TALLEST_STRIP if step % 4 == 0 else _SHORT_STRIP)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
    return network.eval()


def export_locator(network: LocatorNetwork, folder: Path) -> None:
    export_onnx(
        network,
        folder / locator.FILE_NAME,
        inputs={
            "strip": torch.zeros((1, TALLEST_STRIP, WIDTH, 3), dtype=torch.uint8),
            "thumbnail": torch.zeros((1, *reversed(THUMBNAIL), 3), dtype=torch.uint8),
        },
        outputs=["visible", "scores", "boxes"],
        varying_axes={"strip": [2], "scores": [1], "boxes": [1]},
        tokens=KINDS,
    )


def _loss(network: LocatorNetwork, batch: list[Screen], rng: random.Random, height: int) -> Tensor:
    width = WIDTH + 2 * COLUMN * rng.randint(-2, 2)
    scale = width / WIDTH
    batch = [s for s in batch if all(box.bottom * scale < height for box in s.boxes)]
    strips = np.stack([_strip(screen.image, width, height) for screen in batch])
    thumbnails = np.stack([locator.thumbnail(screen.image) for screen in batch])
    visible, scores, boxes = network(torch.from_numpy(strips), torch.from_numpy(thumbnails))
    is_bar = torch.tensor([screen.state == "bar" for screen in batch])
    visibility = nn.functional.binary_cross_entropy_with_logits(visible, is_bar * 0.98 + 0.01)

    bars = [screen for screen in batch if screen.state == "bar"]
    allowed, true_boxes, box_weights = map(torch.from_numpy, _targets(bars, width, scale))
    masked = scores[is_bar] - 20 * ~allowed
    reading = nn.functional.ctc_loss(
        masked.transpose(0, 1),
        torch.tensor([_kind(token) for screen in bars for token in screen.tokens]),
        [masked.shape[1]] * len(bars),  # type: ignore[arg-type]
        [len(screen.tokens) for screen in bars],  # type: ignore[arg-type]
        reduction="sum",
    )
    # torch's CTC gradient assumes that each column sums to 1; this takes that term out again.
    reading = (reading - masked.exp().sum()) / len(bars)
    misses = nn.functional.smooth_l1_loss(boxes[is_bar], true_boxes, reduction="none").mean(2)
    loss: Tensor = visibility + reading + 4 * (misses * box_weights).sum() / len(bars)
    return loss


def _strip(image: Image.Image, width: int, height: int) -> np.ndarray:
    rows = min(image.height, height * WIDTH / width)
    size = (width, round(rows * width / WIDTH))
    return locator.padded(
        image.resize(size, Image.Resampling.BICUBIC, (0, 0, WIDTH, rows)), width, height
    )


def _targets(bars: Sequence[Screen], width: int, scale: float) -> tuple[np.ndarray, ...]:
    """Which kinds each column may answer, its box, and how much that box counts."""
    columns = width // COLUMN
    allowed = np.ones((len(bars), columns, len(KINDS)), bool)
    boxes = np.zeros((len(bars), columns, 4), np.float32)
    weights = np.zeros((len(bars), columns), np.float32)
    for row, screen in enumerate(bars):
        allowed[row, :, 1:] = not screen.boxes
        placed = zip(screen.tokens, (box.scaled(scale) for box in screen.boxes), strict=False)
        for token, box in sorted(placed, key=lambda pair: -pair[1].width):  # small ones on top
            reach = max(0.6 * COLUMN, 0.08 * box.width)
            near = np.abs((np.arange(columns) + 0.5) * COLUMN - box.centre_x) <= reach
            allowed[row, near, _kind(token)] = True
            boxes[row, near] = box
            # A few pixels matter more to an icon than to a title.
            weights[row, near] = 1 / max(1, near.sum()) / max(24, box.width) ** 0.5 / 8
    return allowed, boxes, weights


def _kind(token: str) -> int:
    return KINDS.index(token if token in KINDS else ANY_ICON)
