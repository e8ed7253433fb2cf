"""A bare grpcio server. It answers any call with nothing, after calling each given address."""

import sys
from concurrent.futures import ThreadPoolExecutor

import grpc

_HOPS: "list[grpc.UnaryUnaryMultiCallable[bytes, bytes]]" = [
    grpc.insecure_channel(address).unary_unary("/empty/Call") for address in sys.argv[1:]
]


def _answer(request: bytes, context: grpc.ServicerContext) -> bytes:
    for hop in _HOPS:
        hop(b"")
    return b""


class _AnyCall(grpc.GenericRpcHandler):
    def service(self, details: grpc.HandlerCallDetails) -> "grpc.RpcMethodHandler[bytes, bytes]":
        return _HANDLER


_HANDLER: "grpc.RpcMethodHandler[bytes, bytes]" = grpc.unary_unary_rpc_method_handler(_answer)
server = grpc.server(ThreadPoolExecutor(8), [_AnyCall()])
port = server.add_insecure_port("127.0.0.1:0")
server.start()
print(f"gRPC 127.0.0.1:{port}", flush=True)
server.wait_for_termination()
