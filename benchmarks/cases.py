"""Each call to time, written once as the SDK makes it."""

from collections.abc import Callable
from operator import methodcaller as ask

from barsmith import Client, Context, DesignFile
from barsmith.v1.tag_pb2 import TagFact
from benchmarks.inputs import (
    new_bar,
    new_code,
    new_hierarchy,
    new_icon,
    new_page,
    new_screenshot,
    new_tags,
    rng,
)

Question = Callable[[Client], object]
Case = Callable[[], Question]
"""Gives a question with new input each time."""

KNOWN_PAGE = new_page()

CASES: dict[str, Case] = {
    "Complete, known page": lambda: ask("complete", new_bar(), KNOWN_PAGE),
    "Complete, new page": lambda: ask("complete", new_bar(), new_page()),
    "Complete, mid-bar": lambda: ask("complete", new_bar(), KNOWN_PAGE, position=2),
    "Complete, 500-word page": lambda: ask("complete", new_bar(), new_page(500)),
    "Complete, 200 other bars": lambda: ask(
        "complete", new_bar(), Context(text=KNOWN_PAGE, other_bars=[new_bar() for _ in range(200)])
    ),
    "Generate": lambda: ask("generate", new_page()),
    "Generate, keeping 8": lambda: ask("generate", new_page(), keep=new_bar(6)),
    "Search": lambda: ask("search", new_bar(), new_page()),
    "Search, no page": lambda: ask("search", new_bar()),
    "Recommend": lambda: ask("recommend", new_page()),
    "ClassifyIcons, 1": lambda: ask("classify_icons", [new_icon()]),
    "ClassifyIcons, 32": lambda: ask("classify_icons", [new_icon() for _ in range(32)]),
    "ClassifyIcons, 4 megapixels": lambda: ask("classify_icons", [new_icon(2000)]),
    "WriteBar, Compose": lambda: ask("write", new_bar(), "compose"),
    "WriteBar, PNG": lambda: ask("write", new_bar(), "png"),
    "Review": lambda: ask("review", new_bar(4)),
    "CompareBars, 50": lambda: ask("compare", [new_bar() for _ in range(50)]),
    "ListPatterns": lambda: ask("list_patterns"),
    "ListTokens": lambda: ask("list_tokens"),
    "ReadBars, 40 lines of Compose": lambda: ask("read", new_code()),
    "ReadBars, 2,000 lines": lambda: ask("read", new_code(2000)),
    "ReadBars, screenshot": lambda: ask("read", DesignFile(content=new_screenshot())),
    "ReadBars, with page text": lambda: ask(
        "read", DesignFile(content=new_screenshot()), page_text=True
    ),
    "SuggestTags, tags": lambda: ask("suggest_tags", tags=new_tags()),
    "SuggestTags, screenshot": lambda: ask("suggest_tags", new_screenshot(), explain=True),
    "ImportDesign, hierarchy": lambda: ask(
        "import_design", DesignFile(content=new_hierarchy()), tags=new_tags()
    ),
    "ListDesigns, 200": lambda: lambda client: next(client.designs()),
    "FindDesigns": lambda: ask("find", f"mobile {new_tags()[0]}"),
    "JudgeTag": lambda: ask("judge_tag", rng.randint(1, 20), new_page(2), accepted=True),
    "RemoveDesigns, none found": lambda: ask("remove_designs", app=new_page()),
    "ListTags": lambda: ask("list_tags"),
    "TeachTag, 3 examples": lambda: ask("teach_tag", "own", [new_icon(200) for _ in range(3)]),
    "MineTags, 500 designs": lambda: ask("mine_tags", [new_tags() for _ in range(500)]),
    "CorrectTag": lambda: ask("correct_tag", new_page(2), means="music"),
    "ForgetTags": lambda: ask("forget_tag", new_page(2)),
    "ImportTagFact": lambda: ask(
        "import_tag_fact", TagFact(kind="category", name=new_page(2), value=b"app")
    ),
    "ListTagFacts": lambda: ask("tag_facts"),
}
