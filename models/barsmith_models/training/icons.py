"""The icon network's training: long on staged glyphs, then briefly with real crops among them."""

import copy
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from tqdm import trange

from barsmith_models.icons.ink import STRONGEST
from barsmith_models.training.icon_examples import Examples
from barsmith_models.training.icon_network import IconNetwork
from barsmith_models.training.layers import has_bfloat16

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_REAL_SHARE = 0.25


def learn_glyphs(glyphs: Examples, seed: int, views: int) -> IconNetwork:
    torch.manual_seed(seed)
    return _fit(IconNetwork(), [(glyphs, 1)], views, rate=4e-3)


def learn_crops(
    network: IconNetwork, glyphs: Examples, crops: Examples, seed: int, views: int
) -> IconNetwork:
    """A copy of the network that knows the real crops too."""
    torch.manual_seed(seed)
    mixture = [(glyphs, 1 - _REAL_SHARE), (crops, _REAL_SHARE)]
    return _fit(copy.deepcopy(network), mixture, views, rate=7e-4)


def _fit(
    network: IconNetwork, mixture: Sequence[tuple[Examples, float]], views: int, rate: float
) -> IconNetwork:
    """Each batch takes its share of examples from each part of the mixture."""
    batch = min(256, max(16, views // 500))
    steps = max(10, views // batch)
    network.to(DEVICE, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.15)
    is_quick_in_bfloat16 = DEVICE.type == "cuda" or has_bfloat16()
    for _ in trange(steps, desc="Training icons"):
        parts = [
            examples[torch.randint(len(examples.labels), (round(share * batch),), device=DEVICE)]
            for examples, share in mixture
        ]
        inks = _warp(torch.cat([part.inks for part in parts]) / STRONGEST)
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=is_quick_in_bfloat16):
            logits = network.layers(inks.contiguous(memory_format=torch.channels_last))
        labels = torch.cat([part.labels for part in parts])
        loss = nn.functional.cross_entropy(logits.float(), labels, label_smoothing=0.05)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return network.cpu().eval()


def _warp(inks: Tensor) -> Tensor:
    """Slight random scale, shear, shift and stroke weight."""
    noise = torch.randn(len(inks), 2, 3, device=DEVICE)
    transform = torch.eye(2, 3, device=DEVICE) + 0.05 * noise
    grid = nn.functional.affine_grid(transform, list(inks.shape), align_corners=False)
    warped = nn.functional.grid_sample(inks, grid, align_corners=False)
    weight = torch.exp(0.3 * torch.randn(len(inks), 1, 1, 1, device=DEVICE))
    return (warped.abs() ** weight).copysign(warped)
