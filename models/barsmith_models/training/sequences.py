"""The sequence network and its training loop."""

import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import trange

from barsmith_models.bars.grammar import NAVIGATION, navigation_of
from barsmith_models.bars.vocabulary import END, ICONS, VOCABULARY
from barsmith_models.sequences.model import FILE_NAME, NO_PAGE, START
from barsmith_models.text_encoder import MINILM, Vector
from barsmith_models.training.examples import Example
from barsmith_models.training.export import export_onnx
from barsmith_models.training.page_memory import PageMemory

TOKENS = (END, *VOCABULARY)
STEPS = 2500
_IDS = {token: i for i, token in enumerate(TOKENS)}
_LAYERS, _WIDTH, _HEAD_WIDTH = 2, 64, 192
_BATCH = 128
_IGNORED = -100
_NO_PAGE_SHARE = 0.12
_PAGE_GAIN = 3.0  # a unit vector's components are tiny beside the state's
_PAGE_DROPOUT = 0.35
_RARE = 0.02  # an action that the memory finds less often than this gains little from it
_DECAY = 0.4
_RECALL_WEIGHT = 0.3
_LIKENESS_WEIGHT = 20.0


class SequenceNetwork(nn.Module):
    def __init__(self, memory: PageMemory) -> None:
        super().__init__()
        self.memory = memory
        self.from_memory = nn.Linear(len(TOKENS), _HEAD_WIDTH, bias=False)
        self.trust = nn.Linear(_WIDTH, 1)
        self.embedding = nn.Embedding(len(TOKENS), _WIDTH)
        self.gru = nn.GRU(_WIDTH, _WIDTH, _LAYERS, batch_first=True, dropout=0.1)
        self.from_state = nn.Linear(_WIDTH, _HEAD_WIDTH)
        self.from_page = nn.Sequential(
            nn.Dropout(_PAGE_DROPOUT), nn.Linear(MINILM.dimensions, _HEAD_WIDTH, bias=False)
        )
        self.head = nn.Sequential(nn.ReLU(), nn.Dropout(0.3), nn.Linear(_HEAD_WIDTH, len(TOKENS)))

    def forward(self, tokens: Tensor, states: Tensor, page: Tensor) -> tuple[Tensor, Tensor]:
        outputs, states = self.gru(self.embedding(tokens), states)  # (B, T, W), (layers, B, W)
        return self.scores(outputs, page), states

    def scores(self, outputs: Tensor, page: Tensor) -> Tensor:
        """Log-probabilities of the next token (B, T, tokens), given pages (B or 1, 384)."""
        usual = self.memory(page)
        context = self.from_page(page * _PAGE_GAIN) + self.from_memory(usual)
        logits: Tensor = self.head(self.from_state(outputs) + context[:, None])
        logits += (1 + self.trust(outputs)) / 2 * torch.log1p(usual / _RARE)[:, None]
        return logits.log_softmax(-1)


def train_sequences(
    examples: Sequence[Example], pages: Mapping[str, Vector], seed: int, steps: int = STEPS
) -> SequenceNetwork:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    network = SequenceNetwork(PageMemory(examples, pages, TOKENS))
    # Predicting alone lets the state forget: every bar that ends in `more` would embed alike.
    # So each state must also recall the tokens read so far, and the last states of two bars
    # must be as close as their outlines are.
    recall = nn.Linear(_WIDTH, len(TOKENS))
    parameters = [*network.parameters(), *recall.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    drawn = rng.choices(examples, [example.weight for example in examples], k=steps * _BATCH)
    openings = [navigation_of(e.structure) for e in drawn[:5000] if e.navigation_known]

    for step in trange(steps, desc="Training sequences"):
        batch = drawn[step * _BATCH : (step + 1) * _BATCH]
        tokens, targets = _encode(batch, openings, rng)  # (B, T)
        page = np.stack(
            [
                NO_PAGE if rng.random() < _NO_PAGE_SHARE else pages[rng.choice(example.wordings)]
                for example in batch
            ]
        )
        outputs, _ = network.gru(network.embedding(tokens))
        scores = network.scores(outputs, torch.from_numpy(page))
        loss = nn.functional.nll_loss(scores.flatten(0, 1), targets.flatten())

        counted = targets != _IGNORED
        seen = nn.functional.one_hot(tokens, len(TOKENS)).cumsum(1).clamp(max=1).float()
        forgetting = nn.functional.binary_cross_entropy_with_logits(
            recall(outputs[counted]), seen[counted], reduction="sum"
        )
        last = targets == _IDS[END]
        outlines = _outline(tokens, seen[last])
        distortion = nn.functional.mse_loss(_cosines(outputs[last]), _cosines(outlines))
        loss += _RECALL_WEIGHT * forgetting / counted.sum() + _LIKENESS_WEIGHT * distortion
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return network.eval()


def export_sequences(network: SequenceNetwork, folder: Path) -> None:
    export_onnx(
        network,
        folder / FILE_NAME,
        inputs={
            "tokens": torch.zeros((1, 3), dtype=torch.int64),
            "states": torch.zeros((_LAYERS, 1, _WIDTH)),
            "page": torch.zeros((1, MINILM.dimensions)),
        },
        outputs=["scores", "new_states"],
        varying_axes={"tokens": [0, 1], "states": [1], "scores": [0, 1], "new_states": [1]},
        tokens=TOKENS,
    )


def _outline(tokens: Tensor, held: Tensor) -> Tensor:
    """Bars as a designer tells them apart: how each opens, what it shows, whether and how it acts.

    `tokens` is (B, T), and `held` (B, tokens) marks those that each bar has.
    """
    opening = (tokens[:, 1, None] == _ids(NAVIGATION)).float()
    actions = held[:, _ids(set(ICONS) - NAVIGATION | {"other"})]
    weighted_parts = [
        (1.0, opening),
        (0.8, 1 - opening.sum(1, keepdim=True)),
        (0.6, held[:, _ids({"title", "logo"})]),
        (1.6, held[:, _ids({"field"})]),
        (0.8, held[:, _ids({"button"})]),
        (0.8, actions.amax(1, keepdim=True)),
        (0.5, actions),
    ]
    return torch.cat([weight * part for weight, part in weighted_parts], dim=1)


def _ids(tokens: Iterable[str]) -> Tensor:
    return torch.tensor(sorted(_IDS[token] for token in tokens))


def _cosines(vectors: Tensor) -> Tensor:
    units = nn.functional.normalize(vectors)
    return units @ units.T


def _encode(
    batch: Sequence[Example], openings: Sequence[str | None], rng: random.Random
) -> tuple[Tensor, Tensor]:
    length = max(len(example.structure) for example in batch) + 2
    tokens = np.full((len(batch), length), _IDS[START])
    targets = np.full((len(batch), length), _IGNORED)
    for row, example in enumerate(batch):
        structure, unknown = example.structure, 0
        if not example.navigation_known:
            # Borrow another bar's navigation, and learn only what follows the title.
            borrowed = rng.choice(openings)
            structure, unknown = ((borrowed, *structure), 2) if borrowed else (structure, 1)
        ids = [_IDS[token] for token in (*structure, END)]
        tokens[row, 1 : len(ids)] = ids[:-1]
        targets[row, unknown : len(ids)] = ids[unknown:]
    return torch.from_numpy(tokens), torch.from_numpy(targets)
