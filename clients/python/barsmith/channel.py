"""gRPC channels that spread calls over replicas, and try a read again on another."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

import grpc
from google.protobuf.descriptor import ServiceDescriptor

from barsmith import local

PUSHBACK = "grpc-retry-pushback-ms"
"""gRPC's own trailer for "try again in so long". A request that is too large does not get it."""

# How the names of the methods that change nothing begin. Any other call may have taken effect
# though its reply was lost, so sending it again is left to the caller.
_READS = re.compile(
    "Classify|Compare|Complete|Draft|Embed|Find|Generate|Has|List|Predict|Rank|Read|Recommend"
    "|Review|Search|Suggest|TagDesign|WriteBar"
)
_RETRIES = {
    "maxAttempts": 4,
    "initialBackoff": "0.005s",
    "maxBackoff": "0.05s",
    "backoffMultiplier": 3,
    # A server that is shutting down cancels the calls that it has not begun.
    "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED"],
}
_OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.per_rpc_retry_buffer_size", 2**30),  # by default a screenshot is too large to try again
    # By default the wait between attempts grows to two minutes, long after a restart is over.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
]


def open_channel(
    address: str,
    service: ServiceDescriptor,
    tls_ca: Path | None,
    options: Iterable[tuple[str, int]],
) -> grpc.Channel:
    reads = [method.name for method in service.methods if _READS.match(method.name)]
    names = [{"service": service.full_name, "method": name} for name in reads]
    config = {
        "loadBalancingConfig": [{"round_robin": {}}],
        "methodConfig": [{"name": names, "retryPolicy": _RETRIES}],
        # When every replica is down, calls soon fail at once.
        "retryThrottling": {"maxTokens": 100, "tokenRatio": 1},
    }
    settings = [*_OPTIONS, *options, ("grpc.service_config", json.dumps(config))]
    target = address.removeprefix(local.TLS_SCHEME).rstrip("/")
    # Whoever names an authority wants TLS, even if the scheme was forgotten.
    if address.startswith(local.TLS_SCHEME) or (tls_ca and not local.is_loopback(address)):
        trusted = grpc.ssl_channel_credentials(_authorities(tls_ca) if tls_ca else None)
        return grpc.secure_channel(target, trusted, settings)
    return grpc.insecure_channel(target, settings)


def pushback_seconds(error: grpc.RpcError) -> float | None:
    trailers = dict(error.trailing_metadata() or ())  # type: ignore[arg-type, var-annotated]
    milliseconds = int(trailers.get(PUSHBACK, 0))
    return milliseconds / 1000 if milliseconds > 0 else None


def is_untrusted(error: grpc.RpcError) -> bool:
    details = (error.details() or "").lower()
    return "certificate" in details or "hostname verification" in details


def _authorities(path: Path) -> bytes:
    pem = path.read_bytes()
    if b"-----BEGIN CERTIFICATE-----" not in pem:
        raise OSError(f"{path} holds no PEM certificate")
    return pem
