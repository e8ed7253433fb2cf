"""Where a server listens, and the certificate that it shows there."""

import ssl
from dataclasses import dataclass
from pathlib import Path

from barsmith_models.errors import InvalidInputError


@dataclass(frozen=True)
class Certificate:
    chain: Path
    key: Path

    def __post_init__(self) -> None:
        # gRPC would report a bad pair only as a port that cannot be opened.
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.chain, self.key, "")
        except ssl.SSLError:
            raise InvalidInputError(
                f"{self.chain} and {self.key} must be a PEM certificate and its own key,"
                " without a passphrase"
            ) from None


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def cannot_listen(host: str, port: int) -> OSError:
    return OSError(f"cannot listen on {join_address(host, port)}: is it in use?")
