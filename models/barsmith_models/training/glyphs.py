"""Training glyphs, picked by name from the openly licensed sets of `@iconify/json`."""

import json
import random
import subprocess
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Iterator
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
_OTHERS_PER_SET = 60

_SETS = """
    akar-icons ant-design basil bi boxicons bx bxs carbon charm ci cil clarity codicon ep eva f7 fa
    fa-brands fa-solid fa6-brands fa6-regular fa6-solid fe flowbite fluent fluent-mdl2 fontisto
    foundation gg gravity-ui grommet-icons heroicons hugeicons humbleicons ic icon-park-outline
    iconamoon iconoir ion jam la lets-icons lineicons lucide mage majesticons material-symbols
    material-symbols-light mdi mdi-light meteor-icons mingcute mynaui octicon ph prime proicons
    radix-icons ri solar subway system-uicons tabler tdesign teenyicons uil vaadin zondicons
""".split()  # noqa: SIM905
_FLAG_SETS = ["circle-flags", "flagpack"]
# Most Android apps draw from these, so they may give more of each class.
_MATERIAL_SETS = {"ic", "material-symbols", "mdi"}

_STYLE_WORDS = set(
    """
    baseline outline outlined round rounded sharp twotone duotone filled fill solid regular bold
    light thin line linear stroke broken border o sm md lg small large mini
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
}
_TOKEN_BY_SHAPE = {shape: token for token, entry in VOCABULARY.items() for shape in entry.shapes}
_KNOWN_WORDS = {w for entry in VOCABULARY.values() for name in entry.names for w in words(name)}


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


def render_glyphs(icon_sets: Path, rng: random.Random) -> dict[str, list[Image.Image]]:
    """RGBA glyphs by token, with unrelated icons under `other`."""
    paths = [icon_sets / f"{name}.json" for name in _SETS + _FLAG_SETS]
    paths = [path for path in paths if path.is_file()]
    if not paths:
        raise InvalidInputError(f"{icon_sets} is not the `json` folder of @iconify/json")
    glyphs: dict[str, list[Image.Image]] = defaultdict(list)
    for path in tqdm(paths, desc="Rendering icon sets"):
        drawings = defaultdict(list)
        for name, svg in _drawings(path):
            if token := _token_for(path.stem, name):
                drawings[token].append(svg)
        for token, svgs in drawings.items():
            quota = _PER_SET * (5 if path.stem in _MATERIAL_SETS else 1)
            if token in {"other", "national_flag"}:
                quota = _OTHERS_PER_SET
            chosen = rng.sample(svgs, min(quota, len(svgs)))
            glyphs[token] += (rasterise(svg, _RENDER_SIZE) for svg in chosen)
    return glyphs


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
    if shape in _TOKEN_BY_SHAPE:
        return _TOKEN_BY_SHAPE[shape]
    return "other" if shape and _KNOWN_WORDS.isdisjoint(shape.split()) else None


def _drawings(path: Path) -> Iterator[tuple[str, str]]:
    icon_set = json.loads(path.read_bytes())
    for name, icon in icon_set["icons"].items():
        box = {"left": 0, "top": 0, "width": 16, "height": 16} | icon_set | icon
        view = "{left} {top} {width} {height}".format_map(box)
        yield name, f'<svg {_NAMESPACES} viewBox="{view}">{icon["body"]}</svg>'
