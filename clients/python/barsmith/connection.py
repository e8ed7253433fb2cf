"""Finds a gateway, and carries calls to it."""

import os
from pathlib import Path
from typing import Self, TypeVar

import grpc
from google.protobuf.message import Message

from barsmith import local

_Reply = TypeVar("_Reply", bound=Message)


class BarsmithError(Exception):
    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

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
        options = [
            ("grpc.enable_http_proxy", not is_local),
            ("grpc.max_receive_message_length", -1),
        ]
        self._channel = grpc.insecure_channel(self.address, options)

    def is_serving(self) -> bool:
        from grpc_health.v1.health_pb2 import HealthCheckResponse

        check: grpc.UnaryUnaryMultiCallable[bytes, HealthCheckResponse] = self._channel.unary_unary(
            "/grpc.health.v1.Health/Check", response_deserializer=HealthCheckResponse.FromString
        )
        try:
            return check(b"", timeout=3).status == HealthCheckResponse.SERVING
        except grpc.RpcError:
            return False

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, method: str, request: Message, reply_type: type[_Reply]) -> _Reply:
        call: grpc.UnaryUnaryMultiCallable[bytes, _Reply] = self._channel.unary_unary(
            f"/barsmith.v1.GatewayService/{method}", response_deserializer=reply_type.FromString
        )
        try:
            return call(request.SerializeToString(), self._timeout, self._metadata)
        except grpc.RpcError as error:
            message = error.details() or error.code().name
            if message.startswith(("failed to connect", "errors resolving", "DNS resolution")):
                message = f"no server answers at {self.address}: start one with `barsmith serve`"
            raise BarsmithError(error.code(), message) from None
