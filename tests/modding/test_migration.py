"""Upgrading, removing and putting back a rule whose state is in a saved game."""

from dataclasses import dataclass

import pytest

from tablerules import Counter, Rule, command, hook
from tablerules.api.errors import RuleFailed


@dataclass
class OldState:
    gold: int = 0


class First(Rule[OldState]):
    @command()
    def earn(self):
        self.state.gold += 1


@dataclass
class NewState:
    copper: int = 0


class Third(Rule[NewState]):
    state_version = 3

    @classmethod
    def migrate(cls, state, version):
        return {"silver": state["gold"] * 10} if version == 1 else {"copper": state["silver"] * 10}

    @command()
    def earn(self):
        self.state.copper += 1

    @hook
    def widgets(self):
        yield Counter("copper", "Copper", self.state.copper)


@pytest.fixture
def table(new_table):
    table = new_table(["purse"], plugins={"purse": First})
    table.do("purse.earn")
    table.do("purse.earn")
    return table


def test_an_upgrade_runs_each_step_once(table):
    table.restart({"purse": Third})
    table.do("purse.earn")
    table.restart()

    assert table.widget("purse.copper") == 201


def test_undo_reaches_back_to_before_the_upgrade(table):
    table.restart({"purse": Third})
    table.do("undo")

    assert table.widget("purse.copper") == 100


def test_play_goes_on_without_a_removed_rule_and_its_state_is_there_when_it_returns(table):
    table.restart({})
    table.add("Orc")
    table.do("start")
    assert table.turn == "Orc"
    assert "no rule `purse`" in table.view["notices"][0]["text"]

    table.restart({"purse": Third})

    assert table.widget("purse.copper") == 200
    assert table.view["notices"] == []


def test_an_older_release_leaves_newer_state_alone(table):
    table.restart({"purse": Third})
    table.do("purse.earn")

    table.restart({"purse": First})
    table.add("Orc")
    assert "`purse` is older" in table.view["notices"][0]["text"]

    table.restart({"purse": Third})
    assert table.widget("purse.copper") == 201


def test_a_missing_migration_is_named_and_loses_nothing(table):
    class Careless(First):
        state_version = 2

    table.restart({"purse": Careless})
    with pytest.raises(RuleFailed, match=r"`purse`.*no migration from state version 1"):
        table.do("purse.earn")

    table.restart({"purse": Third})
    assert table.widget("purse.copper") == 200
