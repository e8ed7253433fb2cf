"""Readable names for clusters, from what their members have in common."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence

from barsmith_models.bars.bar import Structure
from barsmith_models.bars.grammar import CONTENT, NAVIGATION, actions_of
from barsmith_models.bars.vocabulary import label

Members = Mapping[Structure, float]
"""Each structure of a cluster, and how much it counts."""

_MOST, _MANY = 0.55, 0.3
_ANY = "*"


def name_clusters(clusters: Sequence[Members]) -> list[str]:
    names: list[str] = []
    for members in clusters:
        name = _name(members)
        # Clusters that read alike are told apart by their commonest bar.
        commonest = " · ".join(map(label, max(members, key=members.__getitem__)))
        names.append(f"{name}, as in {commonest}" if name in names else name)
    return names


def _name(members: Members) -> str:
    """Says what fills each of the bar's three places, where most members fill it."""
    navigation = _shares(members, lambda structure: NAVIGATION.intersection(structure[:1]))
    content = _shares(members, CONTENT.intersection)
    actions = _shares(members, actions_of)
    parts = [*_usual(navigation), *_usual(content), *_usual(actions)]
    if actions[_ANY] >= _MOST and not _usual(actions):
        examples = [token for token, _ in actions.most_common() if token not in {_ANY, "other"}]
        parts.append(f"actions such as {_either(examples[:2])}" if examples else "actions")
    *first, last = parts or ["assorted elements"]
    return (f"{', '.join(first)} and {last}" if first else f"{last} only").capitalize()


def _shares(members: Members, place: Callable[[Structure], Collection[str]]) -> Counter[str]:
    total = sum(members.values())
    shares: Counter[str] = Counter()
    for structure, weight in members.items():
        if tokens := place(structure):
            shares.update(dict.fromkeys([_ANY, *sorted(tokens)], weight / total))
    return shares


def _usual(shares: Counter[str]) -> list[str]:
    ranked = [token for token, _ in shares.most_common() if token not in {_ANY, "other"}]
    if most := [token for token in ranked if shares[token] >= _MOST]:
        return [label(token).lower() for token in most]
    many = [token for token in ranked if shares[token] >= _MANY]
    return [_either(many)] if sum(shares[token] for token in many) >= _MOST else []


def _either(tokens: Sequence[str]) -> str:
    return " or ".join(label(token).lower() for token in tokens)
