from contextlib import closing

import pytest
from playwright.sync_api import expect

from support.pages import Screens

expect.set_options(timeout=20_000)


@pytest.fixture
def screens(browser, serve):
    """Pages, which close before their server does and must have logged no error."""
    with closing(Screens(browser)) as opened:
        yield opened
        assert opened.errors == []
