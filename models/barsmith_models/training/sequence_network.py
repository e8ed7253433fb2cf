"""The networks that predict a bar's next token, and their files.

Most of what they know reaches the answer as hints: a score for each token from a look-up or from
the document's other bars. The hidden layer has its own say, and decides how far to trust each.
"""

from pathlib import Path

import torch
from torch import Tensor, nn

from barsmith_models import limits
from barsmith_models.bars.grammar import CONTENT
from barsmith_models.sequences.model import PAGES_FILE, SEQUENCES_FILE
from barsmith_models.text_encoder import MINILM
from barsmith_models.training.examples import TOKENS
from barsmith_models.training.export import export_onnx, weights_of
from barsmith_models.training.page_memory import PageMemory

_WIDTH = 256
_PAGE_HINTS, _PREFIX_HINTS = 10, 3
_LONGEST = limits.BAR_ELEMENTS
_PAGE_DROPOUT, _HIDDEN_DROPOUT = 0.4, 0.6
# Weight decay is the same everywhere, so an input's gain sets how much may be learned from it.
_SUBJECT_GAIN, _BACKGROUND_GAIN, _PREFIX_GAIN, _HABIT_GAIN, _TRUST_GAIN = 4.0, 2.0, 2.0, 3.0, 0.1
_USUAL_COPYING, _LEAST_CHANCE = -3.5, 1e-12
_IMAGINED_BARS = 3  # usual ones, beside a document's own, so that a few of those prove little


class PageNetwork(nn.Module):
    """Runs once for a page."""

    def __init__(self, memory: PageMemory) -> None:
        super().__init__()
        self.memory = memory
        self.dropout = nn.Dropout(_PAGE_DROPOUT)
        self.context = nn.Linear(2 * MINILM.dimensions + len(TOKENS), _WIDTH)

    def forward(self, subject: Tensor, background: Tensor, held: Tensor) -> tuple[Tensor, Tensor]:
        """For one page. `background` has no row if there is none, which spares the largest look-up.

        What is recalled of no text is a constant, and onnxruntime works it out when it loads.
        """
        memory, no_text = self.memory, torch.zeros((1, MINILM.dimensions))
        of_each = [torch.cat([memory.known(t), memory.seen(t)], 1) for t in (background, no_text)]
        recalled = torch.cat([memory.known(subject), torch.cat(of_each)[:1]], 1)
        return self.read(subject, torch.cat([background, no_text])[:1], held, recalled)

    def read(
        self, subject: Tensor, background: Tensor, held: Tensor, recalled: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The pages' part of the hidden layer (B, width), and their hints (B, hints, tokens)."""
        bars, usual = held[:, :1], self.memory.usual  # every bar holds `end`
        actions = nn.functional.pad(held[:, 1:], (1, 0))
        shares = (actions / (bars + 1)).sqrt()
        habits = [
            _HABIT_GAIN * actions.clamp(max=1),
            _HABIT_GAIN * shares,
            torch.log((actions / usual + _IMAGINED_BARS) / (bars + _IMAGINED_BARS)),
        ]
        texts = [_SUBJECT_GAIN * subject, _BACKGROUND_GAIN * background]
        inputs = torch.cat([*texts, bars.log1p() / 2, shares[:, 1:]], 1)
        return self.context(self.dropout(inputs)), torch.cat([recalled, torch.stack(habits, 1)], 1)


class SequenceNetwork(nn.Module):
    """Runs for each prefix."""

    is_content: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("is_content", torch.from_numpy(TOKENS.mask(CONTENT)).long())
        self.first, self.last, self.anywhere = (nn.Embedding(len(TOKENS), _WIDTH, 0) for _ in "123")
        self.place = nn.Embedding(2 * (_LONGEST + 1), _WIDTH)
        for table in (self.first, self.last, self.anywhere, self.place):
            with torch.no_grad():
                table.weight *= 0.03
        self.dropout = nn.Dropout(_HIDDEN_DROPOUT)
        self.opinion = nn.Linear(_WIDTH, len(TOKENS))
        self.trust = nn.Linear(_WIDTH, _PAGE_HINTS + _PREFIX_HINTS, bias=False)
        self.usual_trust = nn.Parameter(torch.full((_PAGE_HINTS + _PREFIX_HINTS,), 0.1))
        self.copying = nn.Linear(_WIDTH, 2, bias=False)

    def forward(
        self, prefixes: Tensor, following: Tensor, context: Tensor, hints: Tensor
    ) -> Tensor:
        """Log-probabilities of the next token (B, tokens).

        `prefixes` (B, T) are filled from the left with 0. `following` is (B, 2, tokens).
        `context` and `hints` are of B pages, or of one for all the rows.
        """
        length = (prefixes > 0).long().cumsum(1)
        has_content = self.is_content[prefixes].amax(1)
        shape = (
            self.first((prefixes * (length == 1)).sum(1))
            + self.last(prefixes[:, -1])
            + self.anywhere(prefixes).sum(1)
            + self.place(2 * length[:, -1].clamp(max=_LONGEST) + has_content)
        )
        hidden = self.dropout((_PREFIX_GAIN * shape + context).relu())

        shares = (following / (following.sum(2, keepdim=True) + 1)).sqrt()
        repeats = torch.zeros_like(following[:, 0]).scatter(1, prefixes, (prefixes > 0).float())
        own_hints = _HABIT_GAIN * torch.cat([shares, -repeats[:, None]], 1)
        trust = (self.usual_trust + _TRUST_GAIN * self.trust(hidden))[:, None]
        advice = trust[..., :_PAGE_HINTS] @ hints + trust[..., _PAGE_HINTS:] @ own_hints
        logits: Tensor = self.opinion(hidden) + advice[:, 0]

        # A hint only scales a token's chance, which stays tiny for an icon that few apps use.
        # So the document's own counts join in, however rare their icons are elsewhere.
        worth = torch.sigmoid(_TRUST_GAIN * self.copying(hidden) + _USUAL_COPYING)
        chances = logits.softmax(1) + (worth[:, None] @ following)[:, 0] + _LEAST_CHANCE
        return (chances / chances.sum(1, keepdim=True)).log()


def export_networks(pages: PageNetwork, sequences: SequenceNetwork, folder: Path) -> None:
    page = {
        "subject": torch.zeros((1, MINILM.dimensions)),
        "background": torch.zeros((1, MINILM.dimensions)),
        "held": torch.zeros((1, len(TOKENS))),
    }
    export_onnx(
        pages,
        folder / PAGES_FILE,
        inputs=page,
        outputs=["context", "hints"],
        varying_axes={"background": [0]},
        tokens=TOKENS.names,
        keep_names=True,
    )
    export_onnx(
        sequences,
        folder / SEQUENCES_FILE,
        inputs={
            "prefixes": torch.zeros((2, 3), dtype=torch.int64),
            "following": torch.zeros((2, 2, len(TOKENS))),
            "context": torch.zeros((1, _WIDTH)),
            "hints": torch.zeros((1, _PAGE_HINTS, len(TOKENS))),
        },
        outputs=["scores"],
        varying_axes={"prefixes": [0, 1], "following": [0], "scores": [0]},
        tokens=TOKENS.names,
        keep_names=True,
    )


def load_networks(folder: Path) -> tuple[PageNetwork, SequenceNetwork]:
    """The torch modules that a folder's files were exported from."""
    weights = weights_of(folder / PAGES_FILE)
    tables = {name.removeprefix("memory."): w for name, w in weights.items() if "memory." in name}
    pages, sequences = PageNetwork(PageMemory(tables)), SequenceNetwork()
    pages.load_state_dict(weights)
    sequences.load_state_dict(weights_of(folder / SEQUENCES_FILE))
    return pages.eval(), sequences.eval()
