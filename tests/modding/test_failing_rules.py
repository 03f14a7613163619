"""A rule that goes wrong in play changes nothing, is named, and can be set aside."""

from dataclasses import dataclass, field
from typing import Any

import pytest

from tablerules import Choice, Counter, Prompt, Rule, Slot, Text, command, hook
from tablerules.api.errors import RuleFailed


@dataclass
class State:
    count: int = 0
    anything: list[Any] = field(default_factory=list)


class Counting(Rule[State]):
    @command()
    def count(self):
        self.state.count += 1

    @hook
    def widgets(self):
        yield Counter("count", "Count", self.state.count)


@pytest.fixture
def table_with(new_table):
    def make(faulty):
        table = new_table(["faulty", "sound"], plugins={"faulty": faulty, "sound": Counting})
        table.add("Ada", side="party")
        table.add("Orc")
        return table

    return make


def notices(table):
    """Read the GM's notices, which `view` would raise as a test's failure."""
    table.live.views.failures, failures = [], table.live.views.failures
    return [crash.detail for crash in failures] + [each["text"] for each in table.view["notices"]]


def assert_fails_cleanly(table, command, match, **args):
    before = table.live.snapshot, table.live.head
    with pytest.raises(RuleFailed, match=match) as failure:
        table.do(command, **args)
    assert "`faulty`" in str(failure.value)
    assert (table.live.snapshot, table.live.head) == before


def test_a_command_that_raises_halfway_leaves_no_trace(table_with):
    class Faulty(Counting):
        @command()
        def boom(self):
            self.state.count = 99
            self.table.update(self.table.combatants[0], defeated=True)
            raise KeyError("oops")

    table = table_with(Faulty)
    log = table.log

    assert_fails_cleanly(table, "faulty.boom", r"in boom, line \d+: KeyError")
    assert table.widget("faulty.count") == 0
    assert table.log == log


class BadTurns(Counting):
    @hook
    def turn_started(self, who):
        if who.name == "Orc":
            raise ValueError("the secret is 42")


def test_the_gm_suspends_a_rule_whose_hook_raises_and_plays_on(table_with):
    table = table_with(BadTurns)
    table.do("faulty.count")
    table.do("start")
    assert_fails_cleanly(table, "next", "ValueError")

    table.do("suspend", rule="faulty")
    table.do("next")

    assert table.turn == "Orc"
    assert notices(table) == ["Not running: `faulty` is suspended."]
    table.restart()
    assert "no command" in table.refused("faulty.count")
    table.do("resume", rule="faulty")
    assert table.widget("faulty.count") == 1


def test_a_player_is_not_shown_the_error_but_the_gm_is(table_with):
    table = table_with(BadTurns)
    ada = table.player("Ada")
    table.do("start")

    with pytest.raises(RuleFailed, match="The GM can suspend it") as failure:
        ada.do("next")

    assert "42" not in str(failure.value)
    assert "the secret is 42" in notices(table)[0]


def test_suspending_a_rule_stops_those_that_need_it(new_table):
    class Leaning(Counting):
        needs = ("base",)

    table = new_table(["leaning"], plugins={"leaning": Leaning, "base": Counting})

    table.do("suspend", rule="base")
    assert table.view["ruleset"]["rules"] == []
    table.do("resume", rule="base")
    assert table.view["ruleset"]["rules"] == ["base", "leaning"]


def raises(rule):
    yield Text("fine", "Fine", "fine")
    raise ValueError("oops")


@pytest.mark.parametrize(
    "shows",
    [
        raises,
        lambda rule: ["not a widget"],
        lambda rule: Text("one", "One", "not in a list"),
        lambda rule: [Text("odd", "Odd", "odd", object())],
        lambda rule: [Text("odd", "Odd", "odd", on=[])],
        lambda rule: [Text("odd", "Odd", "odd", on="an id, not a combatant")],
        lambda rule: [Text("odd", "Odd", "odd", audience="everyone")],
    ],
    ids=["raises", "text", "bare", "not-json", "on-list", "on-id", "audience"],
)
def test_bad_widgets_cost_only_that_rules_widgets(table_with, shows):
    class Faulty(Rule[None]):
        @hook
        def widgets(self):
            return shows(self)

    table = table_with(Faulty)
    table.do("sound.count")

    (notice,) = notices(table)
    assert "`faulty`" in notice
    assert list(table.view["widgets"]) == ["sound.count"]


@pytest.mark.parametrize(
    "asks",
    [
        lambda: 1 / 0,
        lambda: ["not a prompt"],
        lambda: [Prompt("key", "Who?", [Choice(object(), "Odd", list)], blocks=False)],
        lambda: [Prompt("key", "Who?", [Choice(1, "One", list)], "an id", blocks=False)],
    ],
    ids=["raises", "text", "not-json", "who-id"],
)
def test_bad_prompts_leave_the_table_in_reach_of_the_gm(table_with, asks):
    class Faulty(Rule[None]):
        @hook
        def prompts(self):
            return asks()

    table = table_with(Faulty)

    assert "`faulty`" in notices(table)[0]
    table.do("suspend", rule="faulty")
    table.do("start")
    assert table.turn == "Ada"


def test_an_answer_that_raises_leaves_the_question_open(table_with):
    class Faulty(Rule[None]):
        @hook
        def prompts(self):
            yield Prompt("go", "Go?", [Choice(1, "Yes", lambda: 1 / 0)])

    table = table_with(Faulty)
    (prompt,) = table.view["prompts"]

    assert_fails_cleanly(table, "answer", "ZeroDivisionError", prompt=prompt["id"], choice=1)
    assert table.view["prompts"] == [prompt]


class Recursing(Rule[None]):
    @hook
    def fight_started(self):
        self.combatant_changed(self.table.combatants[0])

    @hook
    def combatant_changed(self, who):
        self.table.update(who, hidden=not who.hidden)


class Replanning(Rule[None]):
    @hook
    def shape_round(self):
        self.turns.replan()


class Skipping(Rule[None]):
    @hook
    def slot_announced(self):
        self.turns.end_slot()


class Exiting(Rule[None]):
    @hook
    def fight_started(self):
        raise SystemExit("bye")


class PlansNonsense(Rule[None]):
    @hook
    def plan_round(self):
        return self.table.combatants


class ShapesAStranger(Rule[None]):
    @hook
    def shape_round(self, slots):
        slots.append(Slot(["nobody"]))
        slots.reverse()


class PausesWrongly(Rule[None]):
    @hook
    def pause_at(self):
        return True


@pytest.mark.parametrize(
    "rule",
    [Recursing, Replanning, Skipping, Exiting, PlansNonsense, ShapesAStranger, PausesWrongly],
)
def test_a_rule_that_loops_or_hands_the_host_nonsense_is_stopped_and_named(table_with, rule):
    table = table_with(rule)

    assert_fails_cleanly(table, "start", "othing was changed")

    table.do("suspend", rule="faulty")
    table.do("start")
    assert table.turn == "Ada"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: state.anything.append(object()),
        lambda state: setattr(state, "count", "three"),
    ],
    ids=["not-json", "wrong-type"],
)
def test_state_that_would_not_load_again_fails_the_command_that_made_it(table_with, spoil):
    class Faulty(Counting):
        @command()
        def spoil(self):
            spoil(self.state)

    table = table_with(Faulty)

    assert_fails_cleanly(table, "faulty.spoil", "Nothing was changed")
    table.restart()
    assert table.widget("faulty.count") == 0


@pytest.mark.parametrize("result", [{"odd": object()}, "just text", 7])
def test_a_result_that_is_not_a_json_mapping_fails_its_command(table_with, result):
    class Faulty(Rule[None]):
        @command()
        def tell(self):
            return result

    assert_fails_cleanly(table_with(Faulty), "faulty.tell", "Nothing was changed")
