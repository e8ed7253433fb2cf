"""A vocabulary from a collection of tagged designs."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

import networkx

from barsmith_models.tags.spelling import fold
from barsmith_models.tags.variants import find_variants
from barsmith_models.tags.vocabulary import Mined, MinedTag, Rule, TagVocabulary
from barsmith_models.text_encoder import TextEncoder

_MOST_TAGS = 30_000
_LINKED_TAGS = 500
_SUPPORT = 0.002
_CONFIDENCE = 0.2
_LIFT = 1.5  # without it, every tag implies the few that most designs have


def mine(designs: Sequence[Sequence[str]], encoder: TextEncoder) -> Mined:
    typed = Counter(tag for tags in designs for tag in tags)
    commonest: dict[str, str] = {}
    spelling = {t: commonest.setdefault(key, t) for t, _ in typed.most_common() if (key := fold(t))}
    places: dict[str, set[int]] = defaultdict(set)
    for place, design in enumerate(designs):
        for tag in filter(spelling.__contains__, design):
            places[spelling[tag]].add(place)
    places = dict(sorted(places.items(), key=lambda item: -len(item[1]))[:_MOST_TAGS])

    # A tag that has a category keeps its own meaning, whatever it resembles.
    curated, variants = TagVocabulary(), find_variants(places, encoder)
    forms: dict[str, list[str]] = defaultdict(list)
    for tag in places:
        forms[curated.find(tag) or curated.name_of(variants.get(tag, tag))].append(tag)
    meaning = {form: name for name, group in forms.items() for form in group}
    name_of = {tag: meaning.get(spelled) for tag, spelled in spelling.items()}

    baskets = [{name for tag in tags if (name := name_of.get(tag))} for tags in designs]
    uses = Counter(name for basket in baskets for name in sorted(basket))
    rules = _association_rules(baskets, uses)
    community = _communities(rules, uses)
    tags = [
        MinedTag(name, [f for f in forms[name] if fold(f) != fold(name)], n, community.get(name, 0))
        for name, n in uses.most_common()
        if n > 1
    ]
    return Mined(tags, rules)


def _association_rules(baskets: Sequence[Collection[str]], uses: Counter[str]) -> list[Rule]:
    least = max(2, _SUPPORT * len(baskets))
    frequent = {name for name, count in uses.most_common(_LINKED_TAGS) if count >= least}
    pairs = Counter(
        pair
        for basket in baskets
        for pair in combinations(sorted(frequent.intersection(basket)), 2)
    )
    rules = []
    for pair, count in pairs.most_common():
        given, implied = sorted(pair, key=uses.__getitem__)
        confidence, chance = count / uses[given], uses[implied] / len(baskets)
        if count >= least and confidence >= max(_CONFIDENCE, _LIFT * chance):
            rules.append(Rule(given, implied, round(count / len(baskets), 5), round(confidence, 3)))
    return rules


def _communities(rules: Iterable[Rule], uses: Counter[str]) -> dict[str, int]:
    graph = networkx.Graph()
    graph.add_weighted_edges_from((r.given, r.implied, r.confidence) for r in rules)
    found = networkx.community.louvain_communities(graph, seed=0) if graph else []
    found.sort(key=lambda members: -sum(uses[name] for name in members))
    return {name: number for number, members in enumerate(found, 1) for name in members}
