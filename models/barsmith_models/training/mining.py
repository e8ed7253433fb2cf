"""Decides which of the bars read from repositories join the corpus, and counts them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from barsmith_models.bars.bar import Bar
from barsmith_models.bars.description import page_name
from barsmith_models.bars.grammar import actions_of, content_start
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.training.corpus import MOST_CODED_ACTIONS, counted, publishable
from barsmith_models.training.mined import MinedBar, Repository, address, app_name

_COMMON = 5  # a page that this many apps have says nothing of who copied whom
_FEWEST_SHARED = 4
_SHARE_OF_A_COPY = 0.4


def facts_of(repository: Repository, read: Iterable[tuple[Bar, str, str]]) -> list[MinedBar]:
    """What is kept of an app's bars, each given with its format and path."""
    by_source: dict[str, MinedBar] = {}
    # Of a bar that was read twice, in its wrapper and on its page, the page has more to say.
    for bar, format, path in sorted(read, key=lambda found: not found[0].page_text):
        if _is_one_state(bar):
            real = RealBar(
                bar=publishable(Bar(bar.elements, navigation_known=bar.navigation_known)),
                app=repository.name,
                app_name=app_name(repository.name),
                category=repository.domain,
                page=page_name(bar.name) or page_name(PurePosixPath(path).stem),
                source=address(repository.name, repository.commit, path, bar.line),
                split=repository.split,
            )
            by_source.setdefault(real.source, MinedBar(real, format, bar.page_text))
    return [by_source[real.source] for real in counted(bar.real for bar in by_source.values())]


def _is_one_state(bar: Bar) -> bool:
    """Too many elements, or an icon twice, are several states that were read as one."""
    icons = [token for token in bar.structure if token not in {"other", "button"}]
    is_short = len(actions_of(bar.structure)) <= MOST_CODED_ACTIONS
    return is_short and content_start(bar.structure) <= 2 and len(set(icons)) == len(icons)


def copies(bars: Iterable[RealBar]) -> dict[str, str]:
    """The apps that share most of their rare bars with an earlier one, each with that one."""
    holders: dict[object, dict[str, None]] = defaultdict(dict)
    order: dict[str, int] = {}
    for real in bars:
        order.setdefault(real.app, len(order))
        if real.page:
            holders[real.page, real.bar.title, actions_of(real.bar.structure)][real.app] = None
    rare = [list(apps) for apps in holders.values() if len(apps) < _COMMON]
    sizes = Counter(app for apps in rare for app in apps)
    shared = Counter((a, b) for apps in rare for a in apps for b in apps if order[a] < order[b])
    return {
        later: earlier
        for (earlier, later), count in reversed(shared.most_common())
        if count >= max(_FEWEST_SHARED, _SHARE_OF_A_COPY * min(sizes[earlier], sizes[later]))
    }


def count_rows(given: Sequence[RealBar], mined: Sequence[MinedBar]) -> Iterator[str]:
    """A Markdown table: the whole corpus, then the mined bars by format, split and domain."""
    groups: dict[str, list[RealBar]] = {
        "All": counted([*given, *(bar.real for bar in mined)]),
        "In the data folder": counted(given),
        "Mined": [bar.real for bar in mined],
    }
    facets = [(bar.format, bar.real.split, bar.real.category) for bar in mined]
    for number, facet in enumerate(("format", "split", "domain")):
        for value, _ in Counter(row[number] for row in facets).most_common():
            chosen = (bar for bar, row in zip(mined, facets, strict=True) if row[number] == value)
            groups[f"Mined, {facet} {value}"] = [bar.real for bar in chosen]
    yield "| | Bars | Apps | With an action |"
    yield "|---|--:|--:|--:|"
    for name, bars in groups.items():
        share = sum(bool(actions_of(real.bar.structure)) for real in bars) / max(1, len(bars))
        yield f"| {name} | {len(bars):,} | {len({real.app for real in bars}):,} | {share:.0%} |"
