"""Looks up the written pages that a description resembles.

Real bars say little about most kinds of page, and the regularisation that they need would wash
out what the written pages teach. A look-up is not learned, so it keeps that.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from barsmith_models.bars.grammar import actions_of
from barsmith_models.text_encoder import Vector
from barsmith_models.training.examples import Example

_SHARPNESS = 15
_RESEMBLANCE = 0.45  # the cosine similarity at which a page counts as much as finding none


class PageMemory(nn.Module):
    pages: Tensor
    actions: Tensor

    def __init__(
        self, known: Sequence[Example], pages: Mapping[str, Vector], tokens: Sequence[str]
    ) -> None:
        super().__init__()
        bars_of = defaultdict(list)
        for example in known:
            for name in example.names:
                bars_of[name].append([token in actions_of(example.structure) for token in tokens])
        shares = np.array([np.mean(bars, axis=0) for bars in bars_of.values()], np.float32)
        self.register_buffer("pages", torch.from_numpy(np.stack([pages[n] for n in bars_of])))
        self.register_buffer("actions", torch.from_numpy(shares))

    def forward(self, page: Tensor) -> Tensor:
        """How often such pages have each action (B, tokens); about 0 for an unfamiliar page."""
        similarities = nn.functional.pad(page @ self.pages.T, (0, 1), value=_RESEMBLANCE)
        return (_SHARPNESS * similarities).softmax(1)[:, :-1] @ self.actions
