"""Trains the networks that predict a bar's next token."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from barsmith_models.sequences.habits import Habits, steps_of
from barsmith_models.sequences.model import NO_TEXT
from barsmith_models.text_encoder import TextEncoder, Vector
from barsmith_models.training.examples import TOKENS, Example
from barsmith_models.training.page_memory import LABELS, PageMemory, build_memory, remembered
from barsmith_models.training.sequence_network import PageNetwork, SequenceNetwork

STEPS = 4000
_BATCH = 256
_DECAY = 0.3
# Callers give any part of a page's context, so each is left out of a share of the examples.
_NO_SUBJECT, _NO_BACKGROUND = 0.08, 0.4
_DOCUMENTS = {0: 0.45, 4: 0.2, 60: 0.35}  # at most so many other bars, and how often
_CHUNK = 2000


def embed_texts(encoder: TextEncoder, texts: Iterable[str]) -> dict[str, Vector]:
    """These, and those that every training needs."""
    wanted = set(texts).union(*LABELS) - {""}
    return {"": NO_TEXT} | {text: encoder.embed(text) for text in tqdm(wanted, "Embedding pages")}


def train_sequences(
    examples: Sequence[Example], vectors: Mapping[str, Vector], seed: int, steps: int = STEPS
) -> tuple[PageNetwork, SequenceNetwork]:
    torch.manual_seed(seed)
    memory = build_memory(examples, vectors)
    rng = random.Random(seed)
    texts, places = _Texts.of(examples, vectors, memory, rng), _Places.of(examples, rng)
    pages, sequences = PageNetwork(memory), SequenceNetwork()

    weights = [*pages.parameters(), *sequences.parameters()]
    groups = [
        {"params": [weight for weight in weights if weight.ndim > 1], "weight_decay": _DECAY},
        {"params": [weight for weight in weights if weight.ndim == 1], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    chances = torch.tensor([float(example.weight) for example in examples])[places.example]
    batches = torch.multinomial(chances, steps * _BATCH, replacement=True).view(steps, _BATCH)

    for batch in tqdm(batches, "Training sequences"):
        example = places.example[batch]
        document = torch.multinomial(torch.tensor([*_DOCUMENTS.values()]), _BATCH, replacement=True)
        subject, background, recalled = texts.draw(example)
        page = pages.read(subject, background, places.held[document, example], recalled)
        following = places.following[document, batch].float()
        scores = sequences(places.prefixes[batch], following, *page)
        optimiser.zero_grad()
        torch.autograd.backward(nn.functional.nll_loss(scores, places.targets[batch]))
        optimiser.step()
        schedule.step()
    return pages.eval(), sequences.eval()


@dataclass(frozen=True)
class _Texts:
    """The examples' texts, each looked up once. Row 0 is for no text."""

    vectors: Tensor
    known: Tensor
    wordings: Tensor
    """The rows of every example's wordings, one example after another."""
    wording_counts: Tensor
    backgrounds: Tensor
    seen: Tensor
    """For no background, then for each example's."""

    @classmethod
    def of(
        cls,
        examples: Sequence[Example],
        vectors: Mapping[str, Vector],
        memory: PageMemory,
        rng: random.Random,
    ) -> "_Texts":
        rows = {"": 0}
        wordings = [rows.setdefault(text, len(rows)) for e in examples for text in e.wordings]
        # A written page borrows some page's words, to show that a clear subject outweighs them.
        real = remembered(examples)
        worded = [rng.choice(real) if example.names else example for example in examples]
        backgrounds = torch.tensor([rows.setdefault(e.background, len(rows)) for e in worded])
        table = torch.from_numpy(np.stack([vectors[text] for text in rows]))

        # A user's app is not in the memory, so an example must not find its own there.
        ids: dict[str, int] = {}
        apps = torch.tensor([ids.setdefault(example.app, len(ids)) for example in worded])
        voters = torch.tensor([ids[example.app] for example in real])
        seen = [
            memory.seen(table[texts], app[:, None] != voters)
            for texts, app in zip(
                torch.split(backgrounds, _CHUNK), torch.split(apps, _CHUNK), strict=True
            )
        ]
        return cls(
            table,
            torch.cat([memory.known(chunk) for chunk in torch.split(table, _CHUNK)]),
            torch.tensor(wordings),
            torch.tensor([len(example.wordings) for example in examples]),
            backgrounds,
            torch.cat([memory.seen(table[:1]), *seen]),
        )

    def draw(self, example: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For each example a subject, a background, and what the memory says of them."""
        choice, for_subject, for_background = torch.rand((3, len(example)))
        ends, counts = self.wording_counts.cumsum(0)[example], self.wording_counts[example]
        subject = self.wordings[ends - 1 - (choice * counts).long()] * (for_subject > _NO_SUBJECT)
        has_background = for_background > _NO_BACKGROUND
        background = self.backgrounds[example] * has_background
        seen = self.seen[(example + 1) * has_background]
        recalled = torch.cat([self.known[subject], self.known[background], seen], 1)
        return self.vectors[subject], self.vectors[background], recalled


@dataclass(frozen=True)
class _Places:
    """Every place in every example's bar, with the habits of a document of each size."""

    example: Tensor
    prefixes: Tensor
    targets: Tensor
    following: Tensor
    """(documents, places, 2, tokens)"""
    held: Tensor
    """(documents, examples, tokens)"""

    @classmethod
    def of(cls, examples: Sequence[Example], rng: random.Random) -> "_Places":
        owners, prefixes, targets, following, held = [], [], [], [], []
        for number, example in enumerate(examples):
            steps = steps_of(example.bar.structure, example.bar.navigation_known)
            owners += [number] * len(steps)
            own = [prefix for prefix, _ in steps]
            prefixes += own
            targets += [TOKENS.id_of(token) for _, token in steps]
            documents = [
                Habits(rng.sample(example.others, min(size, len(example.others))), TOKENS)
                for size in _DOCUMENTS
            ]
            following.append(np.array([habits.following(own) for habits in documents], np.uint8))
            held.append([habits.held for habits in documents])
        return cls(
            torch.tensor(owners),
            torch.from_numpy(TOKENS.ids_of(prefixes)),
            torch.tensor(targets),
            torch.from_numpy(np.concatenate(following, 1)),
            torch.from_numpy(np.stack(held, 1)),
        )
