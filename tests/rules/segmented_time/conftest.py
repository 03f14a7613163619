"""The tables of the rule's worked examples."""

import pytest

from support.timed import SEGMENTED, roll_call


@pytest.fixture
def abc(new_table):
    """The table of the worked examples, not yet started."""

    def make(rules=SEGMENTED, **b):
        table = new_table(rules)
        table.add("A", side="party", attacks=3, movement=60)
        table.add("B", attacks=2, **{"movement": 50, **b})
        table.add("C", side="party", speed=30)
        roll_call(table, A=20, B=18, C=15, start=False)
        return table

    return make


@pytest.fixture
def table(abc):
    table = abc()
    table.do("start")
    return table


@pytest.fixture
def long_round(new_table):
    table = new_table(SEGMENTED)
    table.add("Quick", attacks=2)
    table.add("Slow", attacks=3, movement=60)
    roll_call(table, Quick=25, Slow=9)
    return table
