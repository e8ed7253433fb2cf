"""Finds a gateway, and carries calls to it."""

import os
import random
import time
from pathlib import Path
from typing import Self, TypeVar

import grpc
from google.protobuf.message import Message

from barsmith import local
from barsmith.channel import is_untrusted, open_channel, pushback_seconds
from barsmith.v1 import gateway_pb2

_Reply = TypeVar("_Reply", bound=Message)
_NO_CONNECTION = ("connections to all", "failed to connect", "errors resolving", "DNS resolution")
_GATEWAY = gateway_pb2.DESCRIPTOR.services_by_name["GatewayService"]


class BarsmithError(Exception):
    def __init__(self, code: grpc.StatusCode, message: str, is_busy: bool = False) -> None:
        super().__init__(code, message, is_busy)
        self.code = code
        self.message = message
        self.is_busy = is_busy
        """The server was overloaded, or over its rate limit, until the timeout."""

    @property
    def is_bad_input(self) -> bool:
        """The request itself is unusable or too large, so another may well succeed."""
        codes = (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.RESOURCE_EXHAUSTED)
        return self.code in codes and not self.is_busy

    def __str__(self) -> str:
        return self.message


class Connection:
    def __init__(
        self,
        address: str | None = None,
        *,
        token: str | None = None,
        timeout: float = 30,
        data_dir: str | os.PathLike[str] | None = None,
        tls_ca: str | os.PathLike[str] | None = None,
    ) -> None:
        folder = Path(data_dir) if data_dir else local.default_data_dir()
        own_address = local.read_setting(folder, local.ADDRESS_FILE)
        self.address = (
            address or os.environ.get("BARSMITH_SERVER") or own_address or local.DEFAULT_ADDRESS
        )
        # The saved token is this machine's secret, so it never goes to another.
        is_local = self.address == own_address or local.is_loopback(self.address)
        token = token or os.environ.get("BARSMITH_TOKEN")
        if not token and is_local:
            token = local.read_setting(folder, local.TOKEN_FILE)
        self._metadata = (("authorization", f"Bearer {token.strip()}"),) if token else ()
        self._timeout = timeout
        tls_ca = tls_ca or os.environ.get("BARSMITH_TLS_CA")
        proxy = ("grpc.enable_http_proxy", not is_local)
        self._channel = open_channel(
            self.address, _GATEWAY, Path(tls_ca) if tls_ca else None, [proxy]
        )

    def is_serving(self) -> bool:
        try:
            self.check_health()
        except BarsmithError:
            return False
        return True

    def check_health(self) -> None:
        """Raises the reason if the server is not serving."""
        from grpc_health.v1.health_pb2 import HealthCheckResponse

        check: grpc.UnaryUnaryMultiCallable[bytes, HealthCheckResponse] = self._channel.unary_unary(
            "/grpc.health.v1.Health/Check", response_deserializer=HealthCheckResponse.FromString
        )
        try:
            status = check(b"", timeout=3).status
        except grpc.RpcError as error:
            raise self._explained(error) from None
        if status != HealthCheckResponse.SERVING:
            raise BarsmithError(grpc.StatusCode.UNAVAILABLE, f"{self.address} is shutting down")

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, method: str, request: Message, reply_type: type[_Reply]) -> _Reply:
        call: grpc.UnaryUnaryMultiCallable[bytes, _Reply] = self._channel.unary_unary(
            f"/{_GATEWAY.full_name}/{method}", response_deserializer=reply_type.FromString
        )
        data, end = request.SerializeToString(), time.monotonic() + self._timeout
        # gRPC's own retries stop at five attempts, however much time is left.
        while True:
            try:
                return call(data, end - time.monotonic(), self._metadata)
            except grpc.RpcError as error:
                pause = pushback_seconds(error)
                if not pause or time.monotonic() + 3 * pause > end:
                    raise self._explained(error) from None
            time.sleep(pause * random.uniform(1, 2))  # so that the refused do not return together

    def _explained(self, error: grpc.RpcError) -> BarsmithError:
        message = error.details() or error.code().name
        if message.startswith(_NO_CONNECTION):
            if is_untrusted(error):
                message = (
                    f"the certificate of {self.address} is not trusted, or is for another name:"
                    " --tls-ca or BARSMITH_TLS_CA names its authority"
                )
            elif "WRONG_VERSION" in message or "Socket closed" in message:
                message = f"{self.address} hung up: is it a gRPC port, with https:// only for TLS?"
            else:
                message = f"no server answers at {self.address}: start one with `barsmith serve`"
        return BarsmithError(error.code(), message, is_busy=bool(pushback_seconds(error)))
