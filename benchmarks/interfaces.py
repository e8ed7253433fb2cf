"""Puts a question through gRPC, the SDK or HTTP. Making its request is never timed."""

import threading
from collections.abc import Callable
from functools import partial
from http.client import HTTPConnection
from typing import NoReturn

import grpc
from google.protobuf.json_format import MessageToJson
from google.protobuf.message import Message

from barsmith import Client
from benchmarks.cases import Question

TOKEN = "benchmark"
PREFIX = "/barsmith.v1.GatewayService/"
_AUTHORIZATION = ("authorization", f"Bearer {TOKEN}")

Call = Callable[[], object]
Interface = Callable[[Question], Call]


class _Asked(Exception):
    pass


class _Eavesdropper(Client):
    def __init__(self) -> None:
        pass

    def _call(self, method: str, request: Message, reply_type: object) -> NoReturn:
        raise _Asked(PREFIX + method, request)


def request_of(question: Question) -> tuple[str, Message]:
    """The path and the request that the SDK would send."""
    try:
        question(_Eavesdropper())
    except _Asked as asked:
        return asked.args[0], asked.args[1]
    raise ValueError("the question makes no call")


def over_grpc(address: str) -> Interface:
    channel = grpc.insecure_channel(address)

    def prepare(question: Question) -> Call:
        path, request = request_of(question)
        call: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(path)
        return partial(call, request.SerializeToString(), 300, (_AUTHORIZATION,))

    return prepare


def over_sdk(address: str) -> Interface:
    client = Client(address, token=TOKEN, timeout=300)
    return lambda question: partial(question, client)


def over_http(address: str) -> Interface:
    own = threading.local()
    headers = dict([_AUTHORIZATION, ("content-type", "application/json")])

    def post(path: str, body: bytes) -> bytes:
        if not hasattr(own, "connection"):
            own.connection = HTTPConnection(address)
        own.connection.request("POST", path, body, headers)
        reply = own.connection.getresponse()
        assert reply.status == 200, reply.read()
        return bytes(reply.read())

    def prepare(question: Question) -> Call:
        path, request = request_of(question)
        return partial(post, path, MessageToJson(request, indent=None).encode())

    return prepare
