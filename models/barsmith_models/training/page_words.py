"""The words on the pages of real bars, without the bars' own."""

import hashlib
import json

import platformdirs
from tqdm import tqdm

from barsmith_models.formats.readers.design_file import page_text
from barsmith_models.icons.ocr import TextReader
from barsmith_models.training import mined
from barsmith_models.training.corpus import mined_file
from barsmith_models.training.dataset import Dataset, Row
from barsmith_models.training.screens import screenshot_of

_BAR_END = 0.225  # of a screen's width: a status bar and a top app bar, on the narrowest phones


def page_words(data: Dataset | None) -> dict[str, str]:
    """By each bar's `source`. Without a data folder, only the mined bars have any."""
    if not data:
        return dict(mined.page_words())
    words = dict(mined.page_words(mined_file(data.folder)))
    for row in data.rows("screens/annotated.jsonl"):
        words[row["id"]] = page_text(row.get("page_text", ()))
    reader = TextReader()
    screens = [row for row in data.rows("screens/screens.jsonl") if row["bar"]]
    for row in tqdm(screens, "Reading pages"):
        words[row["id"]] = page_text(_lines_below_bar(row, data, reader))
    return words


def _lines_below_bar(row: Row, data: Dataset, reader: TextReader) -> list[str]:
    """Reading takes most of a second for each screen, so the lines are kept."""
    digest = hashlib.sha256((data.folder / "screens" / row["image"]).read_bytes()).hexdigest()
    kept = platformdirs.user_cache_path("barsmith") / "page-words" / f"{digest}.json"
    if not kept.exists():
        screen = screenshot_of(row, data)
        top = max(_BAR_END * screen.width, *(e.get("box", [0])[-1] for e in row["bar"]))
        page = screen.crop((0, min(top, screen.height), *screen.size))
        kept.parent.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(".partial")
        partial.write_text(json.dumps(reader.page(page)))
        partial.replace(kept)
    return list(json.loads(kept.read_text()))
