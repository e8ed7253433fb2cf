"""What the text model is told about a bar's page."""

from barsmith_models.bars.bar import Bar
from barsmith_models.bars.vocabulary import words

_PAGE_WORDS = 24
_CODE_WORDS = frozenset(
    """
    screen page view content top app bar topbar appbar toolbar scaffold fragment activity menu
    options actions action route ui composable impl internal layout pane frag cab frame screenshot
    img image
    """.split()  # noqa: SIM905
)


def page_name(identifier: str) -> str:
    """`AlbumDetailScreen` gives `album detail`."""
    return " ".join(w for w in words(identifier) if w not in _CODE_WORDS and not w.isdigit())


def describe(bar: Bar, context: str = "") -> str:
    """Its title, then what the user says of the page or else what the page itself does."""
    own = [page_name(bar.name), " ".join(bar.page_text.split()[:_PAGE_WORDS])]
    parts = [bar.title, *([context] if context.strip() else own)]
    return ", ".join(filter(None, (part.strip(" \t\n,") for part in parts)))
