"""The bars of a project's other screens, whose habits make the best guide to this one's."""

import threading
from contextlib import suppress
from itertools import islice
from pathlib import Path

from barsmith import Bar, BarsmithError, Client, Context, Element, files

_MOST = 60  # the largest document that the model learned from


class ProjectBars:
    def __init__(self, project: files.Project, gateway: Client) -> None:
        """Reads them in the background. Until then, suggestions do with those read so far."""
        self._found: list[tuple[Path, Bar]] = []
        threading.Thread(target=self._read, args=[project, gateway], daemon=True).start()

    def around(self, path: Path) -> Context:
        return Context(other_bars=[bar for own, bar in self._found[:_MOST] if own != path])

    def _read(self, project: files.Project, gateway: Client) -> None:
        # Files may go, and the gateway's channel be closed, at any time.
        with suppress(OSError, ValueError):
            for path in islice(filter(files.is_bar_code, project.files), _MOST):
                with suppress(BarsmithError):
                    for bar in gateway.read(files.design_file(path, project)).bars:
                        elements = [Element(token=element.token) for element in bar.elements]
                        outline = Bar(elements=elements, navigation_unknown=bar.navigation_unknown)
                        self._found.append((path, outline))
