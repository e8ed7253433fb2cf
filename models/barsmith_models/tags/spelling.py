"""What is the same in every way of typing a tag."""

import re
import unicodedata

from barsmith_models import limits

# They say that a design is a design: `travel app` and `travel ui` are both about travel.
_FILLERS = frozenset(
    "app apps application concept design designs page pages screen screens ui ux uiux".split()  # noqa: SIM905
)


class _Gaps(dict[int, int]):
    """Turns punctuation and what is unseen into spaces. `#` stays, for `c#`."""

    def __missing__(self, code: int) -> int:
        is_gap = unicodedata.category(chr(code))[0] in "PZC" and chr(code) != "#"
        return self.setdefault(code, ord(" ") if is_gap else code)


_GAPS = _Gaps()


def tidy(tag: str) -> str:
    """As it was typed, on one line and without a leading `#`."""
    limits.require_within(limits.TAG_CHARACTERS, len(tag), "characters in a tag")
    return " ".join(tag.replace("\0", " ").split()).lstrip("# ")


def tag_words(text: str) -> list[str]:
    """Without case or punctuation. Marks and symbols stay: Hindi and emoji are made of them."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_GAPS).split()


def fold(tag: str) -> str:
    """One key for `E-Commerce`, `e commerce` and `#ecommerce`."""
    return "".join(tag_words(tag)).lstrip("#")


def core(tag: str) -> str:
    """Its key without the filler words that end it. One that leads may matter: `app store`."""
    words = tag_words(tag)
    while words and words[-1] in _FILLERS:
        words.pop()
    return "".join(words).lstrip("#")


def searchable(*texts: str) -> str:
    """Each distinct word after a space, so that a search can ask for the start of one."""
    words = tag_words(" ".join(texts))
    # `AlbumDetail.kt` is found by `detail` too.
    parts = tag_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(texts)))
    return "".join(f" {word}" for word in dict.fromkeys(words + parts))
