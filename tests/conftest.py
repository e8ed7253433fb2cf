import pytest
from hypothesis import settings

from barsmith_models.formats.readers.design_file import DesignFile
from barsmith_models.formats.readers.registry import read_bars
from barsmith_models.icons.sight import Sight
from barsmith_models.image_encoder import DINOV2
from barsmith_models.onnx_model import SHIPPED
from barsmith_models.text_encoder import TextEncoder
from processes import running

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60)
settings.register_profile("thorough", deadline=None, max_examples=2000, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def encoder():
    return TextEncoder()


@pytest.fixture(scope="session")
def image_model():
    return DINOV2.download()


@pytest.fixture(scope="session")
def server(tmp_path_factory, encoder):
    with running(tmp_path_factory.mktemp("server") / "data", "serve") as server:
        yield server


@pytest.fixture(scope="session")
def client(server):
    with server.client() as client:
        yield client


@pytest.fixture(scope="session")
def read():
    sight = Sight.load(SHIPPED)

    def read(content, *companions, page_text=False):
        main, *others = (c.encode() if isinstance(c, str) else c for c in (content, *companions))
        file = DesignFile(main, "design.txt", [DesignFile(other, "other") for other in others])
        return read_bars(file, sight, page_text)[1]

    return read
