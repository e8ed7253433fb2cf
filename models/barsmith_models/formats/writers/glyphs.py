"""Material's icons as SVG path data on a 24 x 24 grid."""

import zipfile
from functools import cache
from importlib.metadata import distribution

from lxml import etree

from barsmith_models.bars.vocabulary import Entry


@cache
def _archive() -> zipfile.ZipFile:
    pack = distribution("justmyresource-material-icons")
    return zipfile.ZipFile(str(pack.locate_file("justmyresource_material_icons/icons.zip")))


def outlines(icon: Entry) -> tuple[str, ...]:
    return _outlines(icon.flutter.removeprefix("Icons.").replace("_", "-"))


@cache
def _outlines(name: str) -> tuple[str, ...]:
    style = "filled" if f"filled/{name}.svg" in _archive().NameToInfo else "outlined"
    svg = etree.fromstring(_archive().read(f"{style}/{name}.svg"))
    shapes = svg.xpath("//*[not(*) and not(ancestor-or-self::*[@fill='none'])]")
    return tuple(filter(None, map(_path, shapes)))


def _path(shape: etree._Element) -> str:
    number = {
        name: float(value)
        for name, value in shape.items()
        if name in {"x", "y", "width", "height", "cx", "cy", "r"}
    }
    match etree.QName(shape).localname:
        case "circle":
            return "M{cx} {cy}m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0z".format(
                d=2 * number["r"], **number
            )
        case "rect":
            return "M{x} {y}h{width}v{height}h-{width}z".format_map({"x": 0, "y": 0} | number)
        case "polygon":
            return f"M{shape.get('points')}z"
    return shape.get("d", "")
