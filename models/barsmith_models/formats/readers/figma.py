"""Figma's REST and `JSON_REST_V1` JSON: a whole file, a `/nodes` reply or one node."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from barsmith_models import limits
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.color import is_dark
from barsmith_models.formats.readers import layout
from barsmith_models.formats.readers.design_file import (
    DesignFile,
    one_line,
    page_text,
    silenced_rules,
)
from barsmith_models.formats.readers.figma_icons import name_icon
from barsmith_models.formats.readers.figma_layers import Layers
from barsmith_models.formats.readers.figma_nodes import (
    Node,
    box_of,
    color_of,
    descendants,
    is_words,
    visible,
)
from barsmith_models.icons.sight import Sight

_CONTAINERS = frozenset({"FRAME", "COMPONENT", "INSTANCE", "GROUP"})
# Frames drawn at a phone's full resolution: their width, and pixels per dp.
_DENSE_WIDTHS = {720: 2, 750: 2, 828: 2, 1080: 3, 1125: 3, 1170: 3, 1179: 3, 1242: 3, 1290: 3}


def accepts(file: DesignFile) -> bool:
    return bool({"document", "nodes", "absoluteBoundingBox"} & file.json.keys())


def read(file: DesignFile, sight: Sight, with_page_text: bool) -> list[Bar]:
    bars: list[Bar] = []
    for export in filter(None, file.json.get("nodes", {"": file.json}).values()):
        root = export.get("document", export)
        _check_nesting(root)
        components = _component_names(export)
        frames = list(_phone_frames(root)) or ([root] if box_of(root).width >= 280 else [])
        limits.require_within(limits.BARS_PER_FILE, len(frames), "frames")
        bars += filter(None, (_bar(frame, components, sight) for frame in frames))
    return bars


def _check_nesting(root: Node) -> None:
    level, depth = [root], 0
    while level := [child for node in level for child in node.get("children") or ()]:
        depth += 2  # an object and an array
        limits.require_within(limits.NESTING, depth, "levels of nesting")


def _component_names(export: Node) -> dict[str, str]:
    """A variant's own name is only its properties, so its set's name goes first."""
    sets = export.get("componentSets") or {}
    return {
        key: f"{sets.get(component.get('componentSetId'), {}).get('name', '')} {component['name']}"
        for key, component in (export.get("components") or {}).items()
    }


def _phone_frames(node: Node) -> Iterator[Node]:
    box = box_of(node)
    is_dense = round(box.width) in _DENSE_WIDTHS and 1.7 < box.height / box.width < 2.3
    is_phone = 280 <= box.width <= 600 and box.height > 1.3 * box.width
    if node["type"] in _CONTAINERS and (is_phone or is_dense):
        yield node
    # A wide frame may be a board of screens, or a desktop page whose cards are not screens.
    elif node["type"] != "FRAME" or box.width > 1920 or not node.get("layoutMode"):
        for child in visible(node.get("children")):
            yield from _phone_frames(child)


def _bar(frame: Node, components: Mapping[str, str], sight: Sight) -> Bar | None:
    width = box_of(frame).width
    scale = _DENSE_WIDTHS.get(round(width), 1)
    layers = Layers(frame, scale, components)
    row = layout.top_row(layers.pieces(), layers.screen.width)
    elements = []
    for piece, role in zip(row, layout.roles(row, layers.screen.width), strict=True):
        leads = piece is row[0] and piece.box.centre_x < 64
        element = Element(
            role or name_icon(piece.source, components, leads, sight.icons),
            piece.text,
            box=piece.box.scaled(scale),
            color="" if layers.is_on_plate(piece) else _one_color(piece.source),
            layer_ids=tuple(str(node["id"]) for node in piece.source if "id" in node),
        )
        elements.append(element)
    # Unknown shapes with nothing else beside them are decoration.
    if all(element.token == "other" for element in elements):
        return None

    bar = layout.placed_bar(elements, width, scale)
    if paper := layers.background_of(row):
        title_first = sorted(elements, key=lambda element: element.token != "title")
        ink = next((element.color for element in title_first if element.color), "")
        style = replace(bar.style, background=paper, foreground=ink, dark=is_dark(paper))
        bar = replace(bar, style=style)
    nodes = list(descendants(frame))
    bottom = max(piece.box.bottom for piece in row)
    below = [node for node in nodes if is_words(node) and layers.box(node).top > bottom]
    below.sort(key=lambda node: box_of(node).top)
    return replace(
        bar,
        name=one_line(frame.get("name", "")),
        page_text=page_text([node.get("characters", "") for node in below]),
        silenced=silenced_rules("\n".join(node.get("name", "") for node in nodes)),
    )


def _one_color(roots: Sequence[Node]) -> str:
    """Empty for what has several."""
    shapes = (node for root in roots for node in descendants(root) if node["type"] != "FRAME")
    colors = set(filter(None, map(color_of, shapes)))
    return colors.pop() if len(colors) == 1 else ""
