"""Imports made-up view hierarchies, and reports peak memory and search time at each size.

usage: python benchmarks/library.py 6000 60000
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from barsmith_models.bars.vocabulary import ICONS
from barsmith_services.running import private_gateway
from barsmith_services.settings import Settings


def screen(number: int, rng: random.Random) -> str:
    icons = rng.choices(ICONS, [1 / rank**2 for rank in range(1, len(ICONS) + 1)], k=3)
    children = [{"class": "TextView", "bounds": [56, 130, 600, 230], "text": f"Page {number}"}]
    for place, icon in enumerate(icons):
        bounds = [936 + 168 * place, 98, 1104 + 168 * place, 266]
        children.append({"class": "ImageView", "bounds": bounds, "iconClass": icon})
    toolbar = {"class": "Toolbar", "bounds": [0, 84, 1440, 280], "children": children}
    return json.dumps({"class": "View", "bounds": [0, 0, 1440, 2560], "children": [toolbar]})


def median_ms(call: Callable[[], object]) -> float:
    samples = []
    for _ in range(21):
        start = time.perf_counter()
        call()
        samples.append(1000 * (time.perf_counter() - start))
    return statistics.median(samples)


def row(size: int, folder: Path) -> str:
    rng, screens = random.Random(size), folder / "screens"
    screens.mkdir()
    for number in range(size):
        (screens / f"{number}.json").write_text(screen(number, rng))
    start = time.perf_counter()
    command = [sys.executable, "-m", "barsmith_cli", "import", str(screens)]
    with subprocess.Popen(
        [*command, "--data-dir", str(folder)], stdout=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    rate = size / (time.perf_counter() - start)
    with private_gateway(Settings(folder)) as client:
        search = median_ms(lambda: client.search("title add archive"))
        recommend = median_ms(lambda: client.recommend("An album"))
    return (
        f"| {size:,} | {rate:.0f} | {usage.ru_maxrss / 1024:.0f} | {search:.1f} | {recommend:.1f} |"
    )


if __name__ == "__main__":
    print("| Screens | Imported a second | Peak MB | Search, ms | Recommend, ms |")
    print("|--:|--:|--:|--:|--:|")
    for argument in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            print(row(int(argument), Path(scratch)), flush=True)
