from pathlib import Path

from barsmith.v1 import tag_pb2 as api
from barsmith_services.library.index import Library


class TagService:
    DESCRIPTOR = api.DESCRIPTOR.services_by_name["TagService"]

    def __init__(self, models: Path, library: Library) -> None:
        self._library = library
