"""The panel, which `make bundles` builds from clients/panel."""

from pathlib import Path

PANEL = Path(__file__).with_name("panel.html")
