"""The access token."""

import hmac
import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from barsmith import local
from barsmith_models.errors import InvalidInputError

REFUSAL = (
    "missing or wrong token: send `Authorization: Bearer TOKEN`, with the server's"
    " BARSMITH_TOKEN or the file `token` in its data folder"
)


def load_token(data_dir: Path) -> str:
    """BARSMITH_TOKEN, or the data folder's own, which is made on first use."""
    token = os.environ.get("BARSMITH_TOKEN", "").strip() or _saved_token(data_dir)
    if not re.fullmatch(r"[!-~]+", token):
        raise InvalidInputError(
            f"the token in BARSMITH_TOKEN or {data_dir / local.TOKEN_FILE} must be ASCII"
            " without spaces, and not empty"
        )
    return token


def is_authorised(header: str | None, token: str) -> bool:
    scheme, _, offered = (header or "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(offered.encode(), token.encode())


def _saved_token(data_dir: Path) -> str:
    path = data_dir / local.TOKEN_FILE
    if not path.exists():
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Services may start together on one volume. A link lands whole, and only the first does.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(32), file=draft, flush=True)
            path.hardlink_to(draft.name)
    return local.read_setting(data_dir, local.TOKEN_FILE) or ""
