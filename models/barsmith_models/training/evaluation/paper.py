"""The baseline: the GRU of "Mining UI Design Patterns for Top App Bars", trained as it says."""

import copy
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import torch
from tqdm import trange

from barsmith_models.bars.bar import Bar, Structure
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.sequences.habits import steps_of
from barsmith_models.sequences.model import Predictor
from barsmith_models.sequences.tokens import Floats
from barsmith_models.text_encoder import Vector
from barsmith_models.training.evaluation.rows import fold_of
from barsmith_models.training.evaluation.suggestions import NEXT_TOKEN, length_class
from barsmith_models.training.examples import TOKENS
from barsmith_models.training.structures import BATCH, StructureNetwork, encode

STEPS = 2000
_CHECKS = 10
_HALVINGS = 2
_TEXTS = {"title", "button", "field"}


@dataclass(frozen=True)
class Gru:
    network: StructureNetwork

    @torch.no_grad()
    def scores(self, prefixes: Sequence[Structure]) -> Floats:
        states = self.network(torch.from_numpy(TOKENS.ids_of(prefixes)))
        scores: Floats = self.network.head(states[:, -1]).log_softmax(1).numpy()
        return scores

    @torch.no_grad()
    def embed(self, structure: Structure) -> Vector:
        state = self.network(encode([structure])[0])[0, -1]
        return torch.nn.functional.normalize(state, dim=0).numpy()

    @property
    def predictor(self) -> Predictor:
        return Predictor(TOKENS, self.scores)

    def token_outcomes(self, bars: Sequence[RealBar]) -> Iterator[tuple[str, str, bool]]:
        """The paper's accuracy: the likeliest token, with no grammar."""
        for real in bars:
            structure = real.bar.structure
            for prefix, token in steps_of(structure, navigation_known=True):
                hit = TOKENS.names[self.scores([prefix]).argmax()] == token
                yield NEXT_TOKEN, real.app, hit
                yield f"{NEXT_TOKEN}, bars of {length_class(structure)}", real.app, hit


def train_gru(train: Sequence[RealBar], valid: Sequence[RealBar], seed: int, steps: int) -> Gru:
    """Adam from a rate of 0.001 that halves, keeping the weights that do best on `valid`."""
    torch.manual_seed(seed)
    rng, network = random.Random(seed), StructureNetwork()
    optimiser = torch.optim.Adam(network.parameters(), 1e-3)
    schedule = torch.optim.lr_scheduler.StepLR(optimiser, math.ceil(steps / (_HALVINGS + 1)), 0.5)
    checked = encode([real.bar.structure for real in valid or train])
    best, least = network, math.inf
    for step in trange(1, steps + 1, desc="Training the paper's GRU"):
        tokens, targets = encode([real.bar.structure for real in rng.choices(train, k=BATCH)])
        optimiser.zero_grad()
        torch.autograd.backward(network.surprise(network.train()(tokens), targets))
        optimiser.step()
        schedule.step()
        if step % (steps // _CHECKS) == 0:
            surprise = network.eval().surprise(network(checked[0]), checked[1]).item()
            if surprise < least:
                best, least = copy.deepcopy(network), surprise
    return Gru(best)


def train_gru_by_app(bars: Sequence[RealBar], seed: int, steps: int) -> Gru:
    """On the bars that are known whole, with a tenth of their apps to validate on."""
    whole = [real for real in bars if real.bar.navigation_known]
    valid = [real for real in whole if fold_of(f"valid {real.app}", 10) == 0]
    apps = {real.app for real in valid}
    return train_gru([real for real in whole if real.app not in apps] or whole, valid, seed, steps)


def with_one_text_token(real: RealBar) -> RealBar:
    """The paper does not tell a title from a text button or a field."""
    return replace(real, bar=Bar.of("title" if t in _TEXTS else t for t in real.bar.structure))


def random_split(bars: Sequence[RealBar], seed: int) -> tuple[list[RealBar], ...]:
    """80% to train on, 10% to validate on and 10% to test on, whatever their apps."""
    shuffled = random.Random(seed).sample(bars, len(bars))
    tenth = math.ceil(len(bars) / 10)
    return shuffled[2 * tenth :], shuffled[tenth : 2 * tenth], shuffled[:tenth]
