"""The command line, from its start to its end."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.inputs import new_code, new_hierarchy, new_icon, new_page, new_screenshot
from benchmarks.interfaces import Call
from benchmarks.servers import BARSMITH, environment, running
from benchmarks.timing import CLIENTS, head, medians, per_second, row

_FILES = {
    "icon.png": new_icon,
    "screen.png": new_screenshot,
    "Screen.kt": lambda: new_code().content,
    "screen.json": new_hierarchy,
}
_COMMANDS = (
    "--help",
    "complete back title -c PAGE",
    "generate PAGE",
    "search menu title search",
    "recommend PAGE",
    "icon icon.png",
    "read screen.png",
    "write back title search --format compose",
    "review Screen.kt --ignore all",
    "patterns",
    "tag screen.png",
    "find mobile music",
    "tags list",
    "import screen.json",
    "library list",
)


def every_command() -> Iterator[str]:
    yield head("Median ms", "With a server", "Alone")
    with running("barsmith_cli", "serve") as server, tempfile.TemporaryDirectory() as empty:
        for command in _COMMANDS:
            runs = [partial(_run, command, folder) for folder in (server.data_dir, Path(empty))]
            yield row(f"`barsmith {command}`", *medians(*runs))
        rate = per_second([_run(_COMMANDS[1], server.data_dir) for _ in range(2 * CLIENTS)])
        yield f"\n{CLIENTS} of `barsmith complete` at once, with a server: {rate:.0f} a second."


def _run(command: str, data_dir: Path) -> Call:
    words = [new_page() if word == "PAGE" else word for word in command.split()]
    for name in _FILES.keys() & words:
        (data_dir / name).write_bytes(_FILES[name]())
    return partial(
        subprocess.run,
        [*BARSMITH, *words],
        env=environment(data_dir),
        cwd=data_dir,
        capture_output=True,
        check=True,
    )
