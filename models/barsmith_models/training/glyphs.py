"""Training glyphs, picked by name from the openly licensed sets of `@iconify/json`."""

import json
import random
import subprocess
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from PIL import Image
from tqdm import tqdm

from barsmith_models.bars.vocabulary import VOCABULARY, words
from barsmith_models.errors import InvalidInputError
from barsmith_models.images import rasterise

_PACKAGE = "@iconify/json@2.2.562"
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_RENDER_SIZE = 64
_LOGO_SIZE = 192
_LOGOS = 1200
_PER_SET = 6
_OTHERS_PER_SET = 80

_TRAINING_SETS = """
    akar-icons andrsrxn ant-design at-icons basil bi boxicons bx bxs bytesize carbon charm ci cil
    clarity codicon ei el energy-icons ep eva f7 fa fa-brands fa-solid fa6-brands fa6-regular
    fa6-solid fe flat-color-icons flowbite fluent fluent-color fluent-mdl2 fontisto formkit
    foundation gg glyphs gravity-ui griddy-icons grommet-icons guidance heroicons hugeicons
    humbleicons ic icon-park icon-park-outline icon-park-solid iconamoon iconoir iconoven icons8 ion
    iwwa jam keyline-icons la lets-icons lineicons ls lucide mage majesticons marketeq
    material-symbols material-symbols-light matita mdi mdi-light meteor-icons mingcute mynaui nimbus
    octicon oi ooui pepicons-pop ph picon prime proicons qlementine-icons quill radix-icons raphael
    reicon ri si simple-line-icons solar streamline streamline-flex streamline-plump
    streamline-ultimate subway system-uicons tabler tdesign teenyicons topcoat twemoji uil uis uix
    uix-solid vaadin weui whh wpf zmdi zondicons
""".split()  # noqa: SIM905
_FLAG_SETS = ["circle-flags", "flagpack"]
# Whole sets are held out as whole apps are. No other set here has the same authors.
_SPLITS = (
    dict.fromkeys(_TRAINING_SETS + _FLAG_SETS, "train")
    | dict.fromkeys(["garden", "mi", "nrk", "oui", "rivet-icons", "uiw"], "valid")
    | dict.fromkeys(["circum", "cuida", "ix", "lsicon", "pajamas", "stash"], "test")
)
# Most Android apps draw from these, so they may give more of each class.
_MATERIAL_SETS = {"ic", "material-symbols", "mdi", "zmdi"}

_STYLE_WORDS = set(
    """
    baseline outline outlined round rounded sharp twotone duotone filled fill solid regular bold
    light thin line linear stroke broken border o sm md lg small large mini duo remix
    """.split()  # noqa: SIM905
)
# A set's own meaning for a name, where it differs from the common one.
_EXCEPTIONS = {
    ("ph", "list"): "menu",
    ("bi", "list"): "menu",
    ("fluent", "navigation"): "menu",
    ("fluent", "filter"): "filter_list",
    ("ion", "filter"): "filter_list",
    ("ic", "arrow left"): None,
    ("ic", "arrow right"): None,
    ("ic", "camera"): None,
    ("ic", "filter"): None,
    ("ic", "power"): None,
    ("ic", "power off"): None,
    ("material-symbols", "camera"): None,
    ("material-symbols", "filter"): None,
    ("material-symbols", "power"): None,
    ("material-symbols", "power off"): None,
    ("bi", "phone"): None,
    ("fluent", "phone"): None,
    ("fluent-color", "phone"): None,
}
# Drawings that look like a class or like none, whatever their names would mean in an app's code.
_LOOKALIKES = {
    "arrow_backward": "caret left, arrow long left",
    "check": "check square, check double",
    "close": "cross, cancel, x square, close square",
    "expand_more": "triangle down",
    "menu": "hamburger button, menu left, menu alt",
    "notifications": "bell slash, bell plus, bell on",
    "search": "zoom in, zoom out, search plus, search minus, search alt",
    "weather": "cloud snow, cloud lightning, cloud drizzle, cloud moon",
    "other": "link, credit card, code, keyboard, circle, square, box, trending up, bar chart, "
    "android, google, id card, shield check, clipboard list, route, hand, toggle on, chart bar",
}
# Sets disagree on the order of words: `arrow-circle-left`, `circle-arrow-left`.
_TOKEN_BY_SHAPE = {
    frozenset(shape.split()): token
    for token, entry in VOCABULARY.items()
    for shape in (*entry.shapes, *_LOOKALIKES.get(token, "").split(","))
    if shape
}
_KNOWN_WORDS = {w for entry in VOCABULARY.values() for name in entry.names for w in words(name)}


@dataclass(frozen=True)
class Glyph:
    svg: str
    token: str
    icon_set: str

    @property
    def split(self) -> str:
        return _SPLITS[self.icon_set]

    @property
    def is_coloured(self) -> bool:
        return "currentColor" not in self.svg

    def render(self) -> Image.Image:
        return rasterise(self.svg, _RENDER_SIZE)


def download_icon_sets() -> Path:
    """The package's `json` folder, fetched with npm on first use."""
    folder = platformdirs.user_cache_path("barsmith") / _PACKAGE.replace("/", "-")
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            try:
                subprocess.run(["npm", "pack", "--silent", _PACKAGE], cwd=scratch, check=True)
            except (OSError, subprocess.CalledProcessError) as error:
                raise InvalidInputError(
                    f"npm could not fetch {_PACKAGE} ({error}): name a copy with --icon-sets"
                ) from None
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                archive.extractall(scratch, filter="data")
            Path(scratch, "package/json").rename(folder)
    return folder


def pick_glyphs(icon_sets: Path, rng: random.Random) -> list[Glyph]:
    """A few drawings of each class from each set, and unrelated icons as `other`."""
    paths = [path for name in _SPLITS if (path := icon_sets / f"{name}.json").is_file()]
    if not paths:
        raise InvalidInputError(f"{icon_sets} is not the `json` folder of @iconify/json")
    glyphs = []
    for path in tqdm(paths, desc="Reading icon sets"):
        drawings = defaultdict(list)
        for name, svg in _drawings(path):
            if token := _token_for(path.stem, name):
                drawings[token].append(Glyph(svg, token, path.stem))
        for token, drawn in drawings.items():
            quota = _PER_SET * (5 if path.stem in _MATERIAL_SETS else 1)
            if token in {"other", "national_flag"}:
                quota = _OTHERS_PER_SET * (5 if path.stem in _MATERIAL_SETS else 1)
            glyphs += rng.sample(drawn, min(quota, len(drawn)))
    return glyphs


def render_glyphs(icon_sets: Path, rng: random.Random) -> dict[str, list[Image.Image]]:
    """The training sets' glyphs by token, in RGBA."""
    rendered = defaultdict(list)
    for glyph in tqdm(pick_glyphs(icon_sets, rng), desc="Rendering glyphs"):
        if glyph.split == "train":
            rendered[glyph.token].append(glyph.render())
    return rendered


def render_logos(icon_sets: Path, rng: random.Random) -> list[Image.Image]:
    """Brands' marks and wordmarks, in colour."""
    path = icon_sets / "logos.json"
    svgs = [svg for _, svg in _drawings(path)] if path.is_file() else []
    return [rasterise(svg, _LOGO_SIZE) for svg in rng.sample(svgs, min(_LOGOS, len(svgs)))]


def _token_for(icon_set: str, name: str) -> str | None:
    """None for a name such as `cart-off`, which is neither a class nor clearly unlike one."""
    if icon_set in _FLAG_SETS:
        return "national_flag"
    parts = [word for word in words(name) if not word.isdigit()]
    shape = " ".join(word for word in parts if word not in _STYLE_WORDS)
    if (icon_set, shape) in _EXCEPTIONS:
        return _EXCEPTIONS[icon_set, shape]
    named = frozenset(shape.split())
    if token := _TOKEN_BY_SHAPE.get(named) or _TOKEN_BY_SHAPE.get(named - {"circle"}):
        return token
    return "other" if named and _KNOWN_WORDS.isdisjoint(named) else None


def _drawings(path: Path) -> Iterator[tuple[str, str]]:
    icon_set = json.loads(path.read_bytes())
    for name, icon in icon_set["icons"].items():
        box = {"left": 0, "top": 0, "width": 16, "height": 16} | icon_set | icon
        view = "{left} {top} {width} {height}".format_map(box)
        yield name, f'<svg {_NAMESPACES} viewBox="{view}">{icon["body"]}</svg>'
