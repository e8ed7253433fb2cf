"""The text on the labelled screens. Reading one takes most of a second, so the lines are kept."""

import io

import platformdirs
from joblib import Memory
from PIL import Image

from barsmith_models.icons.ocr import Line, TextReader
from barsmith_models.training.dataset import Dataset, Row


def lines_of(row: Row, data: Dataset) -> list[Line]:
    kept = Memory(platformdirs.user_cache_path("barsmith") / "screen-text", verbose=0)
    return list(kept.cache(_read)((data.folder / "screens" / row["image"]).read_bytes()))


def _read(image: bytes) -> list[Line]:
    return TextReader().placed_lines(Image.open(io.BytesIO(image)).convert("RGB"))
