"""The pytest plugin, which pytest loads wherever tablerules is installed."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Any

import pytest

from tablerules import testing


@pytest.fixture
def new_table() -> "Iterator[testing.NewTable]":
    """Make `TestTable`s, which are closed when the test ends."""
    with ExitStack() as stack:

        def make(*args: Any, **kwargs: Any) -> "testing.TestTable":
            return stack.enter_context(closing(testing.TestTable(*args, **kwargs)))

        yield make
