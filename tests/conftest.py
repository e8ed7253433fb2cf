import pytest
from hypothesis import settings

from barsmith_models.text_encoder import TextEncoder
from processes import running

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def encoder():
    return TextEncoder()


@pytest.fixture(scope="session")
def server(tmp_path_factory, encoder):
    with running(tmp_path_factory.mktemp("server") / "data", "serve") as server:
        yield server


@pytest.fixture(scope="session")
def client(server):
    with server.client() as client:
        yield client
