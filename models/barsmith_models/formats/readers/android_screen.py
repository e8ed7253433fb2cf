"""The bar of a view hierarchy: RICO's, raw or semantic, or a uiautomator dump."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image

from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.geometry import Box
from barsmith_models.bars.names import icon_named
from barsmith_models.bars.vocabulary import words
from barsmith_models.formats.readers import layout, screenshot
from barsmith_models.formats.readers.design_file import DesignFile, page_text
from barsmith_models.formats.readers.hierarchy import View, rico_view, uiautomator_windows
from barsmith_models.formats.readers.layout import Piece
from barsmith_models.icons.sight import Sight
from barsmith_models.images import decode_image, flattened

_BAR_CLASS = re.compile(r"Toolbar\b|ActionBarView\b|TopAppBar")
_BAR_IDENTIFIER = re.compile(r"tool_?bar|action_?bar|app_?bar|top_?bar|title_?bar|header", re.I)
_SCRIM = re.compile(r"touch_outside|scrim|dimm|design_bottom_sheet|parentPanel", re.I)
_DISMISSES = re.compile(r"close (sheet|navigation menu)|dismiss|scrim", re.I)
_GRAPHIC = re.compile(r"Image|Icon|ActionMenuItemView|OverflowMenuButton|MediaRouteButton")
_WIDGET_WORDS = re.compile(r"image|photo|picture|^home|list|group|layout|view", re.I)
_DESCRIPTIONS = {
    "menu": re.compile(r"drawer|open nav|show (roots|nav)", re.I),
    "switcher": re.compile(r"open tabs?\b|(switch|close) tabs", re.I),
}
_ICON_FONT = re.compile("[\ue000-\uf8ff]+")
# Screens' widths in pixels, and in dp. Others are taken to be as wide as most phones.
_WIDTHS = {1440: 411, 1080: 411, 768: 384, 720: 360, 480: 320}


def accepts(file: DesignFile) -> bool:
    return file.xml.tag == "hierarchy" or "activity" in file.json or "bounds" in file.json


def read(file: DesignFile, sight: Sight, with_page_text: bool) -> list[Bar]:
    if file.json:
        raw = file.json.get("activity")
        root = raw.get("root") if raw else file.json
        windows = [rico_view(root)] if root else []
    else:
        windows = uiautomator_windows(file.xml)
    if not windows:
        return []
    screen = max(windows, key=lambda window: window.box.area)
    if not screen.box.area:
        return []
    # What lies beside a semantic annotation is its wireframe.
    pictures = [] if "bounds" in file.json else [c for c in file.companions if c.is_image]
    if pictures:
        bars = _read_with_picture(screen, flattened(decode_image(pictures[0].content)), sight)
    else:
        bars = [] if _is_covered(screen, windows) else _read_tree(screen)
    name = file.json.get("activity_name", "").rpartition(".")[2] or file.stem
    return [replace(bar, name=name, page_text=_page_text(screen, bar)) for bar in bars]


def _pixels_per_dp(screen: View) -> float:
    shorter = min(screen.box.right, screen.box.bottom)
    return shorter / _WIDTHS.get(round(shorter), 400)


def _is_covered(screen: View, windows: Sequence[View]) -> bool:
    """By a dialog, a sheet or an open drawer."""
    scale = _pixels_per_dp(screen)
    popups = (window for window in windows if window is not screen)
    if screen.box.left > 0 or screen.box.top > 60 * scale:
        return True
    if any(popup.box.top < 100 * scale and popup.box != screen.box for popup in popups):
        return True
    for view in screen.walk():
        drawers = view.children[1:] if "DrawerLayout" in view.classes else []
        drawers += (
            [view] if re.search(r"\bDrawer\b|\bModal\b|\.NavigationView", view.classes) else []
        )
        if any((drawer.box & screen.box).area > 0.3 * screen.box.area for drawer in drawers):
            return True
        is_scrim = _SCRIM.search(view.identifier) or _DISMISSES.fullmatch(view.description)
        if is_scrim and view.box.area > 0.3 * screen.box.area:
            return True
    return False


def _read_tree(screen: View) -> list[Bar]:
    scale = _pixels_per_dp(screen)
    width = screen.box.right / scale
    toolbar_rows = (layout.top_row(_pieces(bar, scale), width) for bar in _toolbars(screen, scale))
    row = next(filter(None, toolbar_rows), None)
    if not row:  # Compose and custom bars have no class to go by
        row = layout.top_row(_pieces(screen, scale), width)
        if not any(piece.tappable or piece.box.centre_y < 60 for piece in row):
            return []
    elements = [
        _element(piece, role or _icon(piece, row, width), scale)
        for piece, role in zip(row, layout.roles(row, width), strict=True)
    ]
    return [layout.placed_bar(elements, screen.box.right, scale)]


def _read_with_picture(screen: View, image: Image.Image, sight: Sight) -> list[Bar]:
    """The pixels say what is visible; the tree adds the exact text, labels and touch targets."""
    found = screenshot.find_elements(image, sight)
    if not found:
        return []
    scale, zoom = _pixels_per_dp(screen), screen.box.right / image.width
    pieces = _pieces(screen, scale)
    elements = []
    for seen in found:
        assert seen.box
        spot = seen.box.scaled(zoom / scale)
        twins = [piece for piece in pieces if piece.box.holds_centre_of(spot)]
        token, twin = _reconciled(seen.token, sorted(twins, key=lambda piece: piece.box.area))
        if not twin:
            elements.append(screenshot.with_text(seen, image, scale / zoom, sight))
        elif twin.kind == "graphic" and token != "logo":
            elements.append(_element(twin, token, scale / zoom))
        else:  # a text's view is often far wider than the text
            elements.append(Element(token, twin.text * (token != "logo"), box=seen.box))
    return [screenshot.with_colors(layout.placed_bar(elements, image.width, scale / zoom), image)]


def _reconciled(token: str, pieces: Sequence[Piece]) -> tuple[str, Piece | None]:
    """The view behind what was seen. It knows better whether that is typed, written or drawn."""
    by_kind = {piece.kind: piece for piece in reversed(pieces)}
    if token not in {"title", "button", "field", "logo"}:
        twin = by_kind.get("graphic")
        return (twin and token == "other" and _named(twin.source)) or token, twin
    if "field" in by_kind and token != "logo":
        return "field", by_kind["field"]
    if "text" in by_kind:
        return token.replace("logo", "title"), by_kind["text"]
    if "graphic" in by_kind and token in {"title", "logo"}:
        return "logo", by_kind["graphic"]
    return token, None


def _toolbars(screen: View, scale: float) -> Iterator[View]:
    """Breadth first, as the paper searches, without those that a later bar is drawn over."""
    found, queue = [], deque([screen])
    while queue:
        view = queue.popleft()
        size = (view.box & screen.box).scaled(1 / scale)
        fits = (
            size.top < 100
            and 36 <= size.height <= 160
            and size.width * scale > 0.7 * screen.box.width
        )
        if fits and (_BAR_CLASS.search(view.classes) or _BAR_IDENTIFIER.search(view.identifier)):
            found.append(view)
        else:
            queue += view.children
    order = {view: number for number, view in enumerate(screen.walk())}
    found = found[:20]
    for bar in found:
        later = (other for other in found if order[other] > order[bar] and other.children)
        if not any((other.box & bar.box).area > 0.5 * bar.box.area for other in later):
            yield bar


def _pieces(root: View, scale: float) -> list[Piece]:
    """The leaves near the top, as text or graphics by their class and what it inherits."""
    pieces: dict[Box, Piece] = {}
    for view in root.walk():
        box = (view.box & root.box).scaled(1 / scale)
        if not box.area or box.top > layout.LOWEST_BAR or box.height > 100:
            continue
        target = next((v for v in view.lineage() if v.clickable), view)
        tappable = target.clickable and target.box.area < 8 * max(view.box.area, (24 * scale) ** 2)
        if re.search(r"EditText|AutoComplete|\bInput\b", view.classes):
            piece = Piece("field", box, view.text, tappable=True, source=view)
        elif view.text and not _ICON_FONT.fullmatch(view.text):
            size = 14 if tappable else min(22, box.height * 0.75)
            piece = Piece("text", box, view.text, size, tappable, view)
        elif view.children or box.height > 72 or min(box.width, box.height) < 8:
            continue
        elif box.width <= 72 and (tappable or view.description or view.text):
            piece = Piece("graphic", box, tappable=tappable, source=view)
        elif _GRAPHIC.search(view.classes) and box.width < 300:
            piece = Piece("graphic", box, source=view)
        else:
            continue
        # The parts of one button are one element.
        key = target.box if tappable and piece.kind == "graphic" else view.box
        if key not in pieces or view.description:
            pieces[key] = piece
    return list(pieces.values())


def _close_kin(view: View) -> list[View]:
    return [v for v in view.lineage() if v.box.area <= 8 * view.box.area][:3]


def _named(view: View) -> str | None:
    kin = _close_kin(view)
    if any("OverflowMenuButton" in v.classes for v in kin):
        return "more"
    # A long description goes on to say what a tap does, in words that name other icons.
    descriptions = [re.split("[,.]", v.description)[0] for v in kin]
    if known := next(
        (t for t, p in _DESCRIPTIONS.items() if p.search(" ".join(descriptions))), None
    ):
        return known
    identifiers = [_WIDGET_WORDS.sub("", v.identifier) for v in kin[:2]]
    names = [view.icon_class, *(d for d in descriptions if d.lower() != "image"), *identifiers]
    return next(filter(None, map(icon_named, names)), None)


def _icon(piece: Piece, row: Sequence[Piece], width: float) -> str:
    view, box = piece.source, piece.box
    is_brand = {"logo", "brand", "home"} & {*words(view.identifier)} and not piece.tappable
    if is_brand or "logo" in words(view.description) or box.width > 72:
        return "logo"
    if named := _named(view):
        return named
    if piece is row[0] and piece.tappable and box.centre_x < 40:
        return "arrow_backward"
    return "other" if piece.tappable or box.centre_x > 0.6 * width else "logo"


def _element(piece: Piece, token: str, scale: float) -> Element:
    if piece.kind != "graphic":
        return Element(token, piece.text, box=piece.box.scaled(scale))
    view: View = piece.source
    target = next((v for v in view.lineage() if v.clickable), view) if piece.tappable else view
    described = (v.description or v.text for v in (*_close_kin(view), *target.walk()))
    label = next(filter(None, described), "") if piece.tappable and not view.icon_class else None
    to_pixels = scale * piece.box.width / max(1, (view.box & target.box).width)
    return Element(token, label=label, box=target.box.scaled(to_pixels), tappable=piece.tappable)


def _page_text(screen: View, bar: Bar) -> str:
    own = {element.text for element in bar.elements}
    # What people typed into fields is theirs, and says little about the page.
    shown = (v for v in screen.walk() if (v.box & screen.box).area and "EditText" not in v.classes)
    return page_text([view.text for view in shown if view.text not in own])
