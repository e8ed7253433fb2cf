from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    """What the servicers work with."""

    data_dir: Path
    models: Path | None = None
    """What `barsmith train` wrote; the shipped models without it."""
    text_model: Path | None = None
    image_model: Path | None = None
    database_url: str | None = field(default=None, repr=False)
    """PostgreSQL for the library; a SQLite file in `data_dir` without it."""
    redis_url: str | None = field(default=None, repr=False)
    addresses: Mapping[str, str | None] = field(default_factory=dict)
    """Where services run, by name. The gateway runs the others in its own process."""
    tls_ca: Path | None = None
    """Who signed the certificates of the services at those addresses."""


@dataclass(frozen=True)
class Serving:
    """How a server process listens, and what it reports."""

    host: str
    grpc_port: int
    tls_cert: Path | None = None
    tls_key: Path | None = None
    metrics_port: int | None = None
    otlp_endpoint: str | None = field(default=None, repr=False)
    log_calls: bool = False
