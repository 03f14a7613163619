"""A scene for each of the host's hooks, with a small rule that uses it."""

import pytest

from tablerules import Badge, Choice, Pause, Prompt, Refused, Rule, Slot, hook
from tablerules.loading.problems import LoadError


@pytest.fixture
def table_with(new_table):
    """Make a table of Ada and an orc, whose one rule has the given functions as its hooks."""

    def make(**hooks):
        rule = type("Mine", (Rule,), {name: hook(each) for name, each in hooks.items()})
        table = new_table(["mine"], plugins={"mine": rule})
        table.add("Ada", side="party")
        table.add("Orc")
        return table

    return make


def note(self):
    self.table.log(f"Noted in round {self.turns.round}")


def note_who(self, who):
    self.table.log(f"Noted {who.name}")


def note_slot(self, slot):
    self.table.log(f"Noted {slot}")


def notes(table):
    return [line.removeprefix("Noted ") for line in table.log if line.startswith("Noted")]


def two_slots_each(self, slots):
    slots += [Slot(slot.actors, part="second", starts_turn=False) for slot in slots]


def play(table, *commands):
    for command in commands:
        table.do(command)
    return table


def test_plan_round_makes_the_order(table_with):
    table = table_with(plan_round=lambda self: [Slot(p.ids) for p in self.table.places()][::-1])

    assert play(table, "start").order == ["Orc", "Ada"]


def test_sits_out_takes_someone_out_of_the_round(table_with):
    table = table_with(sits_out=lambda self, who: (who.pc and self.turns.round == 1) or None)

    assert play(table, "start").play_round() == ["Orc"]
    assert table.order == ["Ada", "Orc"]


def test_shape_round_edits_an_order_that_it_did_not_make(table_with):
    table = table_with(shape_round=two_slots_each)

    assert play(table, "start").order == ["Ada", "Orc", "Ada", "Orc"]


def test_renews_order_expires_it_between_rounds(table_with):
    table = table_with(renews_order=lambda self: self.turns.round == 3 or None, order_expired=note)

    assert notes(play(table, "start", *["next"] * 6)) == ["in round 3"]


def test_order_expired_comes_with_the_end_of_a_fight_and_not_of_a_round(table_with):
    table = play(table_with(order_expired=note), "start", "next", "next")

    assert notes(table) == []
    assert notes(play(table, "end")) == ["in round 0"]


def test_pause_at_holds_a_slot_at_its_announcement(table_with):
    table = play(table_with(pause_at=lambda self, slot: Pause(5)), "start")

    assert (table.view["phase"], table.view["turn"]["window"]) == ("announced", 5)
    assert play(table, "begin").view["phase"] == "acting"


def test_check_ruleset_refuses_a_ruleset_in_its_own_words(table_with):
    def refuse(self):
        raise Refused("Not at this table.")

    with pytest.raises(LoadError, match="Not at this table"):
        table_with(check_ruleset=refuse)


def test_rules_changed_comes_on_switching_on_and_on_each_edit(table_with):
    table = play(table_with(rules_changed=note), "start")

    table.set_rules(["mine", "dice"])

    assert notes(table) == ["in round 0", "in round 1"]


def test_session_started_comes_once_a_session_whatever_restarts(table_with):
    table = table_with(session_started=note)
    table.restart()

    assert len(notes(table)) == 1
    assert len(notes(play(table, "new-session"))) == 2


def test_fight_started_may_choose_the_first_rounds_number(table_with):
    table = table_with(fight_started=lambda self: setattr(self.turns, "round", 0))

    assert play(table, "start").view["round"] == 0
    assert table.turn == "Ada"


def test_fight_ended_reaches_a_rule_that_was_off_at_the_time(table_with):
    table = play(table_with(fight_ended=note), "start")
    table.do("suspend", rule="mine")
    assert notes(play(table, "end")) == []

    table.do("resume", rule="mine")

    assert len(notes(table)) == 1


def test_round_started_comes_for_every_round(table_with):
    table = play(table_with(round_started=note), "start", "next", "next")

    assert notes(table) == ["in round 1", "in round 2"]


def test_round_ended_can_still_read_the_finished_slots(table_with):
    table = table_with(round_ended=lambda self: note_slot(self, self.turns.finished[-1]))

    assert notes(play(table, "start", "next", "next")) == ["Orc"]


def test_slot_announced_comes_again_after_someone_cuts_in(table_with):
    table = play(table_with(slot_announced=note_slot, pause_at=lambda self: Pause()), "start")

    table.do("jump", who="Orc")

    assert notes(play(table, "next")) == ["Ada", "Orc", "Ada"]


def test_slot_begun_waits_for_the_pause_to_end(table_with):
    table = play(table_with(slot_begun=note_slot, pause_at=lambda self: Pause()), "start")

    assert notes(table) == []
    assert notes(play(table, "begin")) == ["Ada"]


def test_slot_ended_comes_for_every_slot_of_a_turn(table_with):
    table = table_with(slot_ended=note_slot, shape_round=two_slots_each)

    assert notes(play(table, "start", "next", "next", "next")) == ["Ada", "Orc", "Ada"]


def test_turn_started_comes_only_with_a_turns_first_slot(table_with):
    table = table_with(turn_started=note_who, shape_round=two_slots_each)

    assert notes(play(table, "start", "next", "next", "next")) == ["Ada", "Orc"]


def test_turn_ended_waits_for_a_turns_last_slot(table_with):
    table = table_with(turn_ended=note_who, shape_round=two_slots_each)

    assert notes(play(table, "start", "next", "next")) == []
    assert notes(play(table, "next")) == ["Ada"]


def test_carries_turn_over_keeps_a_turn_open_into_the_next_round(table_with):
    table = table_with(
        turn_ended=note_who,
        carries_turn_over=lambda self, who: (who.pc and self.turns.round == 1) or None,
    )

    assert notes(play(table, "start", "next")) == []
    assert notes(play(table, "next")) == ["Orc", "Ada"]


def test_combatant_added_comes_for_each_of_several(table_with):
    table = table_with(combatant_added=note_who)

    table.add("Rat", number=2)

    assert notes(table) == ["Ada", "Orc", "Rat 1", "Rat 2"]


def test_combatant_changed_gets_who_they_were(table_with):
    table = table_with(combatant_changed=lambda self, before: note_who(self, before))

    table.do("edit", who="Orc", name="Chief")
    table.do("edit", who="Chief", name="Chief")

    assert notes(table) == ["Orc"]


def test_combatant_removed_gets_who_left(table_with):
    table = table_with(combatant_removed=note_who)

    table.do("remove", who="Orc")

    assert notes(table) == ["Orc"]


def test_prompts_hold_the_round_until_they_are_answered(table_with):
    def ask(self):
        ada = self.table.combatants[:1]
        if self.turns.in_fight and not ada[0].alias:
            mask = Choice(1, "Mask", lambda: self.table.update(ada[0], alias="Stranger"))
            yield Prompt("wear", "What do you wear?", [mask], ada[0])

    table = play(table_with(prompts=ask), "start")
    assert table.turn is None

    table.player("Ada").answer("Mask")

    assert table.watcher().turn == "Stranger"


def test_widgets_follow_the_game(table_with):
    table = table_with(widgets=lambda self: [Badge("round", "Round", str(self.turns.round))])

    assert table.widget("mine.round") == "0"
    assert play(table, "start").widget("mine.round") == "1"
