"""Looks up what is known of pages like this one, as a hint for each action.

Real bars say little about most kinds of page, and the regularisation that they need would wash
out what the written pages teach. A look-up is not learned, so it keeps that.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from barsmith_models.bars.grammar import actions_of
from barsmith_models.bars.vocabulary import VOCABULARY
from barsmith_models.patterns.index import PAGE_SCALE, pack_page
from barsmith_models.text_encoder import Vector
from barsmith_models.training.examples import TOKENS, Example

# How sharply to prefer the closest, and the cosine similarity that counts as much as no match.
_LOOSE, _CLOSE, _REAL = (10, 0.4), (20, 0.5), (15, 0.7)
_RARE = 0.02  # an action that the written pages have less often than this gains little
_UNSEEN_SHARE = 0.002
_LABEL_GAIN = 4
_NAMES_PER_TOKEN = 4

LABELS = [
    [
        name.lower()
        for name in ([entry.label, *entry.synonyms] * _NAMES_PER_TOKEN)[:_NAMES_PER_TOKEN]
    ]
    for entry in VOCABULARY.values()
]
"""What people call each token."""


class PageMemory(nn.Module):
    """Embeddings are kept as bytes, and so are the real bars' actions."""

    written_pages: Tensor
    written_actions: Tensor
    labels: Tensor
    real_pages: Tensor
    real_actions: Tensor
    real_weights: Tensor
    usual: Tensor
    """The share of all bars that have each action."""

    def __init__(self, tables: Mapping[str, Tensor]) -> None:
        super().__init__()
        for name, table in tables.items():
            self.register_buffer(name, table)

    def known(self, text: Tensor) -> Tensor:
        """What the written pages and the icons' names say of a text: (B, 384) to (B, 3, tokens)."""
        similarities = _similarities(text, self.written_pages)
        hints = []
        for sharpness, resemblance in (_LOOSE, _CLOSE):
            votes = (sharpness * (similarities - resemblance)).exp()
            shares = votes @ self.written_actions / (votes.sum(1, keepdim=True) + 1)
            hints.append(torch.log1p(shares / _RARE))
        named = torch.unflatten(
            _similarities(text, self.labels), 1, (len(LABELS), _NAMES_PER_TOKEN)
        ).amax(2)
        hints.append(_LABEL_GAIN * nn.functional.pad(named, (1, 0)))  # `end` has no name
        return torch.stack(hints, 1)

    def seen(self, background: Tensor, heard: Tensor | None = None) -> Tensor:
        """How much likelier each action is on real pages with such words: (B, 1, tokens).

        `heard` (B, real pages) marks those that may vote.
        """
        sharpness, resemblance = _REAL
        similarities = _similarities(background, self.real_pages)
        votes = (sharpness * (similarities - resemblance)).exp() * self.real_weights
        votes = votes if heard is None else votes * heard
        shares = (votes @ self.real_actions.float() + self.usual) / (votes.sum(1, keepdim=True) + 1)
        return torch.log(0.1 + 0.9 * shares / self.usual)[:, None]


def remembered(examples: Sequence[Example]) -> list[Example]:
    """The real pages of the memory. The first stands in if none has any words."""
    return [example for example in examples if example.background] or [examples[0]]


def build_memory(examples: Sequence[Example], vectors: Mapping[str, Vector]) -> PageMemory:
    def packed(texts: Iterable[str]) -> Tensor:
        return torch.from_numpy(pack_page(np.stack([vectors[text] for text in texts])))

    written = defaultdict(list)
    for example in examples:
        for name in example.names:
            written[name].append(example)
    real = remembered(examples)
    weights = torch.tensor([float(example.weight) for example in examples])
    return PageMemory(
        {
            "written_pages": packed(written),
            "written_actions": torch.stack([_actions(bars).mean(0) for bars in written.values()]),
            "labels": packed(name for names in LABELS for name in names),
            "real_pages": packed(example.background for example in real),
            "real_actions": _actions(real).to(torch.uint8),
            "real_weights": torch.tensor([float(example.weight) for example in real]),
            "usual": weights @ _actions(examples) / weights.sum() + _UNSEEN_SHARE,
        }
    )


def _actions(examples: Iterable[Example]) -> Tensor:
    masks = [TOKENS.mask(actions_of(example.bar.structure)) for example in examples]
    return torch.from_numpy(np.stack(masks)).float()


def _similarities(text: Tensor, packed: Tensor) -> Tensor:
    return text / PAGE_SCALE @ packed.float().T
