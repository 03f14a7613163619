"""For testing rules: a table with the real engine and store, and a check for any rule."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablerules.testing.conformance import NonConforming, check_rule
    from tablerules.testing.table import NewTable, TestSeat, TestTable

__all__ = ["NewTable", "NonConforming", "TestSeat", "TestTable", "check_rule"]


def __getattr__(name: str) -> object:
    # pytest imports this package in every run on the machine, so the engine waits until it is used.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "conformance" if name in ("NonConforming", "check_rule") else "table"
    return getattr(import_module(f"{__name__}.{module}"), name)
