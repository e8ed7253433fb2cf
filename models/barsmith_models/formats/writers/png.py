"""The SVG drawing, at three pixels a dp."""

import resvg_py

from barsmith_models.bars.bar import Bar
from barsmith_models.formats.writers import svg
from barsmith_models.formats.writers.output import Output, name_words

_SCALE = 3


def write(bar: Bar) -> list[Output]:
    # Looking through the machine's fonts is slow, and only scripts that Roboto lacks need them.
    beyond_roboto = any(ord(c) > 0x52F and c not in "…" for e in bar.elements for c in e.text)
    png = resvg_py.svg_to_bytes(
        svg_string=svg.draw(bar),
        width=_SCALE * bar.style.width,
        font_files=[svg.font_path(weight) for weight in svg.FONTS],
        skip_system_fonts=not beyond_roboto,
    )
    return [Output("-".join([*name_words(bar), "top-bar.png"]), png)]
