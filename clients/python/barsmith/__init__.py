"""The Barsmith SDK. Start with `Client`."""

from barsmith.client import Client
from barsmith.connection import BarsmithError
from barsmith.v1.bar_pb2 import Bar, Context, DesignFile, Element, Style

__all__ = ["Bar", "BarsmithError", "Client", "Context", "DesignFile", "Element", "Style"]
