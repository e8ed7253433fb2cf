"""The Barsmith SDK. Start with `Client`."""

from barsmith.client import BarsmithError, Client
from barsmith.v1.bar_pb2 import Bar, DesignFile, Element, Style

__all__ = ["Bar", "BarsmithError", "Client", "DesignFile", "Element", "Style"]
