from contextlib import ExitStack, closing

import pytest

from support.foundry import World, new_table
from support.server import Server
from tablerules_manifests import foundry_module


@pytest.fixture(scope="module")
def companion(tmp_path_factory):
    with closing(
        Server(tmp_path_factory.mktemp("companion"), "pathfinder-cards", "--seed", 1)
    ) as server:
        yield server.start()
        assert "Traceback" not in server.stderr, server.stderr


@pytest.fixture(scope="session")
def foundry_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("foundry")
    (folder / "Data/modules").mkdir(parents=True)
    foundry_module.install(folder)
    return folder


@pytest.fixture
def world(browser, companion, foundry_data):
    """Open worlds, whose pages must not have thrown by the end of the test."""
    with ExitStack() as stack:
        opened = []

        def open_world(rules=(), *, table=None, data=foundry_data, **options):
            table = table or new_table(companion, rules)
            opened.append(stack.enter_context(closing(World(browser, data, table, **options))))
            return opened[-1]

        yield open_world
        assert [error for each in opened for error in each.errors] == []
