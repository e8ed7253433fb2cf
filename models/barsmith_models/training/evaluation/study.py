"""`barsmith evaluate`: every table and picture, from a data folder and a folder of models."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from barsmith_models.errors import InvalidInputError
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.sequences.model import STRUCTURES_FILE, SequenceModel
from barsmith_models.text_encoder import TextEncoder
from barsmith_models.training import sequences
from barsmith_models.training.corpus import build_corpus, given_bars
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.evaluation import paper, plots, rows, suggestions
from barsmith_models.training.evaluation.clusters import clusterings, shuffled
from barsmith_models.training.evaluation.tables import Table
from barsmith_models.training.examples import real_examples, texts_of, written_examples
from barsmith_models.training.page_words import page_words
from barsmith_models.training.pipeline import Recipe
from barsmith_models.training.report import hit_rates
from barsmith_models.training.sequence_network import export_networks

Outcomes = dict[str, list[tuple[str, str, bool]]]


class Study:
    def __init__(self, data: Dataset, models: Path, recipe: Recipe) -> None:
        self._data, self._models, self._recipe = data, models, recipe
        self._model = SequenceModel(models)
        corpus = build_corpus(data)
        self._screens = rows.screen_ids(data)
        self._learned = [real for real in corpus if data.learns_from(real.split)]
        self._held_out = rows.held_out_bars(data, corpus)
        if not self._held_out or not any(real.bar.navigation_known for real in self._learned):
            raise InvalidInputError(
                f"the data needs bars in the {data.held_out} split, and bars to learn from"
            )
        self._words = page_words(data)
        real = real_examples([*self._learned, *self._held_out], self._words)
        texts = texts_of([*real, *written_examples()])
        self._vectors = sequences.embed_texts(TextEncoder(recipe.text_model), texts)

    def tables(self, labels: dict[str, str], folds: int, pictures: Path) -> Iterator[Table]:
        """`labels` are by screen, for clusters to be compared with."""
        outcomes = self._outcomes(self._model, self._learned, self._held_out)
        scored = [_table(f"The {self._data.held_out} apps", outcomes)]
        yield scored[0]
        yield from self._papers_tables(labels, pictures)
        if folds:
            scored.append(_table(f"{folds} folds of the other apps", self._cross_validate(folds)))
            yield scored[1]
        plots.plot_suggestions(scored, pictures / "suggestions.png")

    def _outcomes(
        self, model: SequenceModel, learned: Sequence[RealBar], scored: Sequence[RealBar]
    ) -> Outcomes:
        gru = paper.train_gru_by_app(learned, self._recipe.seed, self._recipe.steps(paper.STEPS))
        advisers = {"The paper's GRU": suggestions.told_to_act(gru.predictor)} | {
            name: suggestions.on_pages(model, self._vectors, context)
            for name, context in suggestions.CONTEXTS.items()
        }
        outcomes: Outcomes = defaultdict(list)
        examples = tqdm(real_examples(scored, self._words), "Scoring", len(scored))
        for real, example in zip(scored, examples, strict=True):
            source = rows.source_of(real, self._screens)
            for name, adviser in advisers.items() if real.bar.navigation_known else ():
                hits = suggestions.hits(adviser, example, source)
                outcomes[name] += [(figure, real.app, hit) for figure, hit in hits]
        return outcomes

    def _cross_validate(self, folds: int) -> Outcomes:
        outcomes: Outcomes = defaultdict(list)
        fold_of = {real.app: rows.fold_of(real.app, folds) for real in self._learned}
        used = sorted(set(fold_of.values()))
        for fold in used if len(used) > 1 else ():
            learned = [real for real in self._learned if fold_of[real.app] != fold]
            scored = [real for real in self._learned if fold_of[real.app] == fold]
            examples = [*real_examples(learned, self._words), *written_examples()]
            steps = self._recipe.steps(sequences.STEPS)
            networks = sequences.train_sequences(examples, self._vectors, self._recipe.seed, steps)
            with tempfile.TemporaryDirectory() as scratch:
                export_networks(*networks, Path(scratch))
                shutil.copy(self._models / STRUCTURES_FILE, scratch)
                model = SequenceModel(Path(scratch))
            for name, found in self._outcomes(model, learned, scored).items():
                outcomes[name] += found
        return outcomes

    def _papers_tables(self, labels: dict[str, str], pictures: Path) -> Iterator[Table]:
        """On the labelled screens, with repeated bars kept as the paper keeps them."""
        data, seed, steps = self._data, self._recipe.seed, self._recipe.steps(paper.STEPS)
        screens = [real for real in given_bars(data) if real.source in self._screens]
        merged = list(map(paper.with_one_text_token, screens))
        train, valid, test = paper.random_split(merged, seed)
        learned = [real for real in merged if data.learns_from(real.split)]
        unseen = [real for real in merged if real.split == data.held_out]
        if not (train and learned and unseen):
            return
        set_ups = {
            "Paper, random split": (paper.train_gru(train, valid, seed, steps), test),
            "Paper, split by app": (paper.train_gru_by_app(learned, seed, steps), unseen),
        }
        accuracy = {n: hit_rates(gru.token_outcomes(bars)) for n, (gru, bars) in set_ups.items()}
        by_length = Table.of("The paper's token accuracy", accuracy)
        plots.plot_lengths(by_length, pictures / "lengths.png")
        yield by_length

        count = self._recipe.clusters
        found = {n: clusterings(bars, gru.embed, count, seed) for n, (gru, bars) in set_ups.items()}
        held_out = [real for real in screens if real.split == data.held_out]
        found["Barsmith"] = clusterings(held_out, self._model.embed, count, seed)
        each = {f"{name}, {m}": c for name, methods in found.items() for m, c in methods.items()}
        if kmeans := {name: methods["kmeans"] for name, methods in found.items() if methods}:
            each["Chance"] = shuffled([*kmeans.values()][-1], seed)
            plots.plot_clusters(kmeans, pictures / "clusters.png")
        figures = {name: clustering.figures(labels) for name, clustering in each.items()}
        yield Table.of("Clusters", figures, are_shares=False)


def _table(title: str, outcomes: Outcomes) -> Table:
    return Table.of(title, {name: hit_rates(found) for name, found in outcomes.items()})


def labels_of(data: Dataset, column: str) -> dict[str, str]:
    screens = data.rows("screens/screens.jsonl")
    return {row["id"]: str(row[column]) for row in screens if row.get(column) not in (None, "")}
