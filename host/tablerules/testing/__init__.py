"""A table for testing rules: the real engine and store, with cards and dice that can be stacked."""

from tablerules.testing.table import TestSeat, TestTable

__all__ = ["TestSeat", "TestTable"]
