"""Builds the pattern service's answers from the bundled bars and the user's own."""

from collections.abc import Mapping, Sequence

from barsmith.v1 import bar_pb2
from barsmith.v1 import pattern_pb2 as api
from barsmith_models.bars.bar import Structure
from barsmith_models.patterns.clustering import Cluster, cluster, flatten
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.patterns.index import EXAMPLES, BarIndex, Group, Scores
from barsmith_models.text_encoder import Vector
from barsmith_services.library.index import Library
from barsmith_services.messages import real_bar_message, structure_message

_MAPPED = 30  # structures of each pattern
_OWN_VOTERS = 12
# In cosine similarity. A team's own page counts for more than a stranger's that is as close.
_OWN_BONUS = 0.12


class Replies:
    def __init__(self, index: BarIndex, library: Library) -> None:
        self._index = index
        self._library = library
        self._members = [index.group_of(pattern.structures) for pattern in index.patterns]

    def evidence(
        self, shared: Structure, group: Group, examples: Sequence[RealBar]
    ) -> bar_pb2.Evidence:
        return bar_pb2.Evidence(
            tokens=shared,
            bar_count=len(group.rows),
            app_count=group.app_count,
            examples=map(real_bar_message, examples),
        )

    def matches(
        self, query: Structure, embedding: Vector, relevance: Scores, limit: int
    ) -> list[api.Match]:
        own = self._library
        similarity = self._index.nearest(embedding, limit + 1) | own.nearest(embedding, limit + 1)
        if query in self._index.embeddings or own.use_of(query):
            similarity[query] = 1
        matches = []
        shown_apps: set[str] = set()
        closest = sorted(similarity, key=lambda s: (s != query, -similarity[s]))[:limit]
        newest = own.newest(closest)
        for structure in closest:
            group = self._index.identical(structure)
            examples = self._index.examples(group, relevance, shown_apps)
            shown_apps.update(real.app for real in examples)
            evidence = self.evidence(structure, group, examples)
            if use := own.use_of(structure):
                evidence.bar_count += use.bar_count
                evidence.app_count += use.app_count
                _put_first(evidence, newest.get(structure, ()))
            bar = structure_message(structure)
            matches.append(api.Match(bar=bar, similarity=similarity[structure], evidence=evidence))
        return matches

    def recommendations(self, page: Vector, model: str, relevance: Scores) -> list[api.Pattern]:
        closest = self._library.closest_pages(page, model, _OWN_VOTERS)
        structures = [tuple(e.token for e in real.bar.elements) for real, _ in closest]
        embeddings = self._library.embeddings(structures) if closest else {}
        own = [
            (real, self._index.nearest_pattern(embeddings[structure]), score + _OWN_BONUS)
            for (real, score), structure in zip(closest, structures, strict=True)
            if structure in embeddings
        ]
        patterns = []
        for number, score in self._index.recommend(relevance, [vote[1:] for vote in own]):
            pattern = self._bundled(
                number, self._index.patterns[number], self._members[number], relevance
            )
            pattern.score = score
            rivals = sorted(relevance[self._members[number].rows])[-EXAMPLES:][0] if own else 0
            _put_first(pattern, [real for real, n, close in own if n == number and close >= rivals])
            patterns.append(pattern)
        return patterns

    def bundled_patterns(
        self, method: str, count: int, relevance: Scores, with_map: bool = False
    ) -> list[api.Pattern]:
        """Those that ship, unless a method or count asks for others."""
        index, pairs = self._index, list(zip(self._index.patterns, self._members, strict=True))
        if method or count:
            found = cluster(index.app_counts, index.embeddings, method, count)
            pairs = [(group, index.group_of(group.structures)) for group in found]
            pairs.sort(key=lambda pair: -len(pair[1].rows))
        patterns = [self._bundled(number, *pair, relevance) for number, pair in enumerate(pairs)]
        if with_map:
            _place(patterns, [group for group, _ in pairs], index.app_counts, index.embeddings)
        return patterns

    def library_patterns(self, method: str, count: int, with_map: bool) -> list[api.Pattern]:
        uses = self._library.uses()
        embeddings = self._library.embeddings(uses)
        weights = {structure: uses[structure].bar_count for structure in embeddings}
        found = cluster(weights, embeddings, method, count) if weights else []
        patterns = []
        for number, group in enumerate(found):
            share = sum(map(weights.__getitem__, group.structures)) / sum(weights.values())
            pattern = _pattern(number, group, share)
            for newest in self._library.newest(group.structures[:EXAMPLES]).values():
                pattern.examples.extend(newest[:1])
            patterns.append(pattern)
        if with_map and found:
            _place(patterns, found, weights, embeddings)
        return patterns

    def _bundled(
        self, number: int, group: Cluster, members: Group, relevance: Scores
    ) -> api.Pattern:
        total = sum(len(everyone.rows) for everyone in self._members)
        pattern = _pattern(number, group, len(members.rows) / total)
        pattern.examples.extend(map(real_bar_message, self._index.examples(members, relevance)))
        return pattern


def _pattern(number: int, group: Cluster, share: float) -> api.Pattern:
    commonest = group.structures[: 4 * EXAMPLES]
    typical = sorted(commonest, key=lambda structure: "other" in structure)[:EXAMPLES]
    return api.Pattern(
        id=number + 1,
        name=group.name,
        share=share,
        score=share,
        typical=map(structure_message, typical),
    )


def _place(
    patterns: Sequence[api.Pattern],
    groups: Sequence[Cluster],
    counts: Mapping[Structure, int],
    embeddings: Mapping[Structure, Vector],
) -> None:
    shown = [(p, s) for p, g in zip(patterns, groups, strict=True) for s in g.structures[:_MAPPED]]
    places = flatten([embeddings[structure] for _, structure in shown])
    for (pattern, structure), (x, y) in zip(shown, places, strict=True):
        pattern.points.add(tokens=structure, x=x, y=y, count=counts[structure])


def _put_first(holder: bar_pb2.Evidence | api.Pattern, own: Sequence[bar_pb2.RealBar]) -> None:
    for real in reversed(own[:EXAMPLES]):
        holder.examples.insert(0, real)
