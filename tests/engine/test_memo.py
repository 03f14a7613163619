"""A view is remade only where it changed, and is never stale."""

from dataclasses import dataclass

import pytest

from tablerules import Audience, Counter, Rule, Text, command, hook


@dataclass
class Lit:
    torches: int = 0


class Torches(Rule[Lit]):
    @command()
    def light(self):
        self.state.torches += 1


@pytest.fixture
def asked():
    return []


@pytest.fixture
def table(new_table, asked):
    class Glow(Rule[None]):
        @hook
        def widgets(self):
            asked.append("glow")
            yield Counter("lit", "Lit", self.table.need(Torches).state.torches)
            for who in self.table.combatants:
                yield Text(who.name, "Lit", f"{who}", audience=Audience.EVERYONE)

    class Clock(Rule[None]):
        @hook
        def widgets(self):
            asked.append("clock")
            yield Counter("gone", "Gone", len(self.turns.finished))

    rules = {"torches": Torches, "glow": Glow, "clock": Clock}
    table = new_table(list(rules), plugins=rules)
    table.add("Ada")
    table.add("Orc")
    table.do("start")
    assert table.widget("glow.lit") == 0
    asked.clear()
    return table


def test_an_unchanged_view_runs_no_rule(table, asked):
    assert table.view == table.view
    assert asked == []


def test_a_rule_that_never_looks_at_the_fight_is_not_asked_again_when_it_moves_on(table, asked):
    table.do("next")
    assert table.widget("clock.gone") == 1
    assert asked == ["clock"]


def test_a_widget_follows_the_state_of_another_rule_through_undo(table):
    table.do("torches.light")
    assert table.widget("glow.lit") == 1
    table.do("undo")
    assert table.widget("glow.lit") == 0


def test_what_was_shown_of_someone_goes_when_they_hide(table):
    watcher = table.watcher()
    table.do("next")
    assert watcher.widget("glow.Orc") == "Orc"
    table.do("edit", who="Orc", hidden=True)
    assert "Orc" not in str(watcher.view)
