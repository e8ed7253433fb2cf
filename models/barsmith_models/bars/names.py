"""The token behind an icon's name in somebody's code or design file."""

from barsmith_models.bars.vocabulary import ICONS, VOCABULARY, words

_DECORATION = frozenset(
    """
    ic icon icons ab action toolbar vector drawable baseline outline outlined round rounded sharp
    twotone filled fill solid default dp px white black grey dark light holo cloud
    """.split()  # noqa: SIM905
)
# These open a name without being its subject: `ic_menu_share`, `ic_navigation_close`.
_GROUPS = frozenset({"menu", "navigation", "nav", "content", "editor", "mode", "brand", "new"})
# These qualify another word more often than they name an icon: `arrow_outward_up`, `volume_x`.
_ALONE_ONLY = frozenset({"up", "down", "x", "me", "ok", "page", "file", "read", "tab"})

_ICON_BY_WORDS = {tuple(words(name)): token for token in ICONS for name in VOCABULARY[token].names}
_ICON_BY_PLATFORM_NAME = {
    tuple(words(name.rpartition(".")[2])): token
    for token in ICONS
    for name in (VOCABULARY[token].material, VOCABULARY[token].compose)
}
_LONGEST_NAME = max(map(len, _ICON_BY_WORDS))


def icon_for(name: str, label: str = "") -> str:
    """A label says what an icon does, which gives its shape only when it is one plain word."""
    stem = name.rpartition("/")[2]
    exact = _ICON_BY_PLATFORM_NAME.get(tuple(words(stem.removeprefix("ic_"))))
    return exact or icon_named(stem) or (len(words(label)) == 1 and icon_named(label)) or "other"


def icon_named(name: str) -> str | None:
    """The icon for the longest known phrase in the name; the earliest, among equals."""
    parts = tuple(w for w in words(name[:200]) if w not in _DECORATION and not w.isdigit())
    if parts not in _ICON_BY_WORDS and parts[1:] and parts[0] in _GROUPS:
        parts = parts[1:]
    if parts in _ICON_BY_WORDS:
        return _ICON_BY_WORDS[parts]
    for length in range(min(len(parts), _LONGEST_NAME), 0, -1):
        for start in range(len(parts) - length + 1):
            phrase = parts[start : start + length]
            if phrase in _ICON_BY_WORDS and not (length == 1 and phrase[0] in _ALONE_ONLY):
                return _ICON_BY_WORDS[phrase]
    return None
