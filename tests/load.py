"""Callers that keep a server busy, and a service that holds its calls."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from google.protobuf.message_factory import GetMessageClass

from barsmith_services.transport.dispatcher import Dispatcher
from barsmith_services.transport.grpc_server import GrpcServer
from drawings import draw_icon, encode
from processes import eventually


def answers(client, page):
    return [
        client.complete("back title", page),
        client.generate(page),
        client.search("menu title search", page),
        client.recommend(page),
        client.classify_icons([encode(draw_icon("menu"))]),
    ]


@contextmanager
def under_load(work, callers=4):
    """Calls `work(number)` without pause, and raises whatever it raised.

    Yields a function that waits for so many more calls.
    """
    numbers, done, over = itertools.count(), [], threading.Event()

    def keep_calling():
        while not over.is_set():
            done.append(work(next(numbers)))

    def wait_for(count):
        goal = len(done) + count
        eventually(lambda: len(done) >= goal or any(loop.done() for loop in loops), 60)

    with ThreadPoolExecutor(callers) as pool:
        loops = [pool.submit(keep_calling) for _ in range(callers)]
        try:
            wait_for(callers)
            yield wait_for
        finally:
            over.set()
    for loop in loops:
        loop.result()


class Held:
    """A service of any kind that notes its calls, and answers only when it is let go."""

    def __init__(self, kind, failure=None):
        self.DESCRIPTOR, self._failure = kind.DESCRIPTOR, failure
        self.calls, self.release = [], threading.Event()

    def __getattr__(self, name):
        def answer(request, deadline):
            self.calls.append((name, deadline.remaining()))
            if self._failure:
                raise self._failure
            self.release.wait(60)
            return GetMessageClass(self.DESCRIPTOR.methods_by_name[name].output_type)()

        return answer

    @contextmanager
    def serving(self, token):
        """Yields its address."""
        server = GrpcServer(Dispatcher(self, token), "127.0.0.1", 0)
        try:
            yield f"127.0.0.1:{server.port}"
        finally:
            self.release.set()
            server.stop(0).wait()
