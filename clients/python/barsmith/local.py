"""The files through which a server and its user's clients find each other."""

import os
from pathlib import Path

import platformdirs

DEFAULT_ADDRESS = "127.0.0.1:8711"
TOKEN_FILE = "token"
ADDRESS_FILE = "address"
TLS_SCHEME = "https://"


def default_data_dir() -> Path:
    return Path(os.environ.get("BARSMITH_DATA_DIR") or platformdirs.user_data_path("barsmith"))


def read_setting(data_dir: Path, name: str) -> str | None:
    try:
        return (data_dir / name).read_text(encoding="utf-8-sig").strip() or None
    except FileNotFoundError:
        return None


def is_loopback(address: str) -> bool:
    host = address.removeprefix(TLS_SCHEME).rpartition(":")[0]
    return host in {"localhost", "127.0.0.1", "[::1]"}
