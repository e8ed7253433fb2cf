"""The words on the pages of real bars, without the bars' own."""

from tqdm import tqdm

from barsmith_models.formats.readers.design_file import page_text
from barsmith_models.icons.ocr import Line
from barsmith_models.training import mined
from barsmith_models.training.corpus import mined_file
from barsmith_models.training.dataset import Dataset, Row
from barsmith_models.training.screen_text import lines_of
from barsmith_models.training.screens import screenshot_of

_BAR_END = 0.225  # of a screen's width: a status bar and a top app bar, on the narrowest phones


def page_words(data: Dataset | None) -> dict[str, str]:
    """By each bar's `source`. Without a data folder, only the mined bars have any."""
    if not data:
        return dict(mined.page_words())
    words = dict(mined.page_words(mined_file(data.folder)))
    for row in data.rows("screens/annotated.jsonl"):
        words[row["id"]] = page_text(row.get("page_text", ()))
    screens = [row for row in data.rows("screens/screens.jsonl") if row["bar"]]
    for row in tqdm(screens, "Reading pages"):
        words[row["id"]] = page_text([line.text for line in lines_below_bar(row, data)])
    return words


def bar_end(row: Row, width: int) -> int:
    return round(max(_BAR_END * width, *(e.get("box", [0])[-1] for e in row["bar"])))


def lines_below_bar(row: Row, data: Dataset) -> list[Line]:
    top = bar_end(row, screenshot_of(row, data).width)
    return [line for line in lines_of(row, data) if line.box.top >= top]
