from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from support.browser import CHROMIUM, chromium
from support.needs import need
from support.server import Server


@pytest.fixture
def serve(tmp_path):
    """Start real servers, which must not have printed a traceback by the end of the test."""
    with ExitStack() as stack:
        started = []

        def start(*args, data=tmp_path / "data"):
            started.append(stack.enter_context(closing(Server(data, *args))))
            return started[-1].start()

        yield start
        for server in started:
            assert "Traceback" not in server.stderr, server.stderr


@pytest.fixture
def shared_samples():
    """Other people's files, which are kept beside the project and never in it."""
    folder = Path(__file__).parents[2] / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip("the shared samples are not beside this checkout")
    return folder


@pytest.fixture(scope="module")
def browser():
    need(CHROMIUM, "Chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """One server for a module whose tests each make their own table on it."""
    with closing(Server(tmp_path_factory.mktemp("data"))) as server:
        yield server.start()
        assert "Traceback" not in server.stderr, server.stderr


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the soak tests at full length")


def pytest_collection_modifyitems(config, items):
    for item in items if config.getoption("--long") else ():
        item.add_marker(pytest.mark.timeout(0))


@pytest.fixture
def long(request):
    return request.config.getoption("--long")
