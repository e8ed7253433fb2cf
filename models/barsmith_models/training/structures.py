"""The GRU that embeds a bar's structure."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import trange

from barsmith_models.bars.bar import Structure
from barsmith_models.bars.grammar import NAVIGATION
from barsmith_models.bars.vocabulary import END, ICONS
from barsmith_models.sequences.model import STRUCTURES_FILE
from barsmith_models.sequences.tokens import START
from barsmith_models.training.examples import TOKENS, Example
from barsmith_models.training.export import export_onnx, weights_of

STEPS = 1500
BATCH = 128
_LAYERS, _WIDTH, _HEAD_WIDTH = 2, 64, 192
_IGNORED = -100
_DECAY = 0.4
_RECALL_WEIGHT = 0.3
_LIKENESS_WEIGHT = 20.0


class StructureNetwork(nn.Module):
    """The paper's network: a two-layer GRU, and a head that predicts the next token."""

    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(TOKENS), _WIDTH)
        self.gru = nn.GRU(_WIDTH, _WIDTH, _LAYERS, batch_first=True, dropout=0.1)
        self.head = nn.Sequential(
            nn.Linear(_WIDTH, _HEAD_WIDTH),
            nn.ReLU(),
            nn.Dropout(0.3),
            nn.Linear(_HEAD_WIDTH, len(TOKENS)),
        )

    def forward(self, tokens: Tensor) -> Tensor:
        """The top layer's state after each token: (B, T) to (B, T, width)."""
        states: Tensor = self.gru(self.embedding(tokens))[0]
        return states

    def surprise(self, states: Tensor, targets: Tensor) -> Tensor:
        counted = targets != _IGNORED
        return nn.functional.cross_entropy(self.head(states[counted]), targets[counted])


def train_structures(
    examples: Sequence[Example], seed: int, steps: int = STEPS
) -> StructureNetwork:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    network = StructureNetwork()
    # Predicting alone lets the state forget: every bar that ends in `more` would embed alike.
    # So each state must also recall the tokens read so far, and the last states of two bars
    # must be as close as their outlines are.
    recall = nn.Linear(_WIDTH, len(TOKENS))
    parameters = [*network.parameters(), *recall.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    drawn = rng.choices(examples, [example.weight for example in examples], k=steps * BATCH)

    for step in trange(steps, desc="Training structures"):
        batch = drawn[step * BATCH : (step + 1) * BATCH]
        tokens, targets = encode([example.bar.structure for example in batch])  # (B, T)
        states = network(tokens)

        counted = targets != _IGNORED
        seen = nn.functional.one_hot(tokens, len(TOKENS)).cumsum(1).clamp(max=1).float()
        forgetting = nn.functional.binary_cross_entropy_with_logits(
            recall(states[counted]), seen[counted], reduction="sum"
        )
        last = targets == TOKENS.id_of(END)
        outlines = _outline(tokens, seen[last])
        distortion = nn.functional.mse_loss(_cosines(states[last]), _cosines(outlines))
        loss = network.surprise(states, targets)
        loss += _RECALL_WEIGHT * forgetting / counted.sum() + _LIKENESS_WEIGHT * distortion
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return network.eval()


def export_structures(network: StructureNetwork, folder: Path) -> None:
    export_onnx(
        network,
        folder / STRUCTURES_FILE,
        inputs={"tokens": torch.zeros((1, 3), dtype=torch.int64)},
        outputs=["states"],
        varying_axes={"tokens": [0, 1], "states": [0, 1]},
        tokens=TOKENS.names,
        keep_names=True,
    )


def load_structures(folder: Path) -> StructureNetwork:
    """The torch module that a folder's file was exported from, less its head."""
    network = StructureNetwork()
    del network.head
    network.load_state_dict(weights_of(folder / STRUCTURES_FILE))
    return network.eval()


def encode(structures: Sequence[Structure]) -> tuple[Tensor, Tensor]:
    """What the network reads and what it should predict, both (B, T)."""
    rows = [[TOKENS.id_of(token) for token in structure] for structure in structures]
    length = max(map(len, rows))
    tokens = [
        [TOKENS.id_of(START), *row, *[TOKENS.id_of(END)] * (length - len(row))] for row in rows
    ]
    targets = [[*row, TOKENS.id_of(END), *[_IGNORED] * (length - len(row))] for row in rows]
    return torch.tensor(tokens), torch.tensor(targets)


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
    return torch.tensor(sorted(TOKENS.id_of(token) for token in tokens))


def _cosines(vectors: Tensor) -> Tensor:
    units = nn.functional.normalize(vectors)
    return units @ units.T
