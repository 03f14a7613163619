"""The pytest plugin, which pytest loads wherever tablerules is installed."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from typing import Any

import pytest

from tablerules.testing.table import TestTable


@pytest.fixture
def new_table() -> Iterator[Callable[..., TestTable]]:
    """Make `TestTable`s, which are closed when the test ends."""
    with ExitStack() as stack:

        def make(*args: Any, **kwargs: Any) -> TestTable:
            return stack.enter_context(closing(TestTable(*args, **kwargs)))

        yield make
