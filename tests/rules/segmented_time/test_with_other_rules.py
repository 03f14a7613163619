"""Waiting, interrupting, a changing order, and switching rules in mid-round."""

import pytest

from support.timed import SEGMENTED, advance_to, cast, counts, move, timeline


def test_someone_waiting_can_answer_a_spell_as_it_goes_off(table):
    advance_to(table, "B")
    table.do("hold.wait", who="B")
    cast(table, "C")
    table.do("next")
    table.do("hold.act", who="B")
    assert table.turn == "B"
    table.do("segmented-time.disrupt", who="C")
    assert table.play_round() == ["B", "A", "A", "B"]
    assert "C's Sleep goes off" not in table.log


def test_waiting_puts_off_a_whole_turn_which_is_spread_from_the_new_count(table):
    table.do("hold.wait", who="A")
    assert timeline(table) == ["A 20", "B 18", "C 15", "B 8"]
    table.do("next")
    table.do("hold.act", who="A")
    assert timeline(table)[2:] == ["A 15", "C 15", "B 8", "A 8", "A 2"]
    table.play_round()
    assert timeline(table) == ["B 18", "A 15", "C 15", "B 9", "A 9", "A 3"]


def test_waiting_with_a_later_attack_holds_only_that_one(table):
    advance_to(table, "A", 13)
    table.do("hold.wait", who="A")
    table.do("hold.act", who="A")
    assert timeline(table)[4:] == ["A 8", "B 8", "A 7"]


def test_a_held_turn_can_be_spent_moving(table):
    advance_to(table, "C")
    table.do("hold.wait", who="C")
    table.do("hold.act", who="C")
    move(table, "C", 30)
    assert timeline(table)[3:] == ["C 13 move", "A 13", "B 8", "A 7", "C 3"]


@pytest.mark.parametrize("cut_down", [False, True])
def test_someone_defeated_in_their_slot_does_no_more(table, cut_down):
    table.do("hold.wait", who="A")
    if cut_down:
        move(table, "B", 5)
        table.do("hold.act", who="A")
    table.do("edit", who="B", defeated=True)
    table.do("next")
    assert "B" not in table.play_round()


def test_after_a_new_roll_a_turn_waits_for_what_was_carried_over(long_round):
    long_round.set_rules([*SEGMENTED, "reshuffle"])
    long_round.do("edit", who="Quick", stats={"initiative_mod": 5})
    long_round.stack_dice(20, 20)
    long_round.play_round()
    assert counts(long_round, "Slow") == [17, 17, 9]
    first, second = [slot for slot in long_round.view["order"] if slot["count"] == 17]
    assert (first["starts_turn"], second["starts_turn"]) == (False, True)


def test_a_turn_that_waited_for_a_spell_stays_put_when_it_is_disrupted(abc):
    table = abc([*SEGMENTED, "reshuffle"])
    table.do("start")
    advance_to(table, "C")
    cast(table, "C", "round")
    table.stack_dice(20, 18, 19)
    table.play_round()
    assert timeline(table)[:4] == ["A 20", "B 18", "C 16 spell", "C 15"]
    table.do("next")
    table.do("segmented-time.disrupt", who="C")
    assert timeline(table)[:3] == ["A 20", "B 18", "C 15"]


def test_switched_on_in_mid_round_it_spreads_the_turns_that_are_not_over(abc):
    table = abc(["rolled-initiative"])
    table.do("start")
    table.do("next")
    table.set_rules(SEGMENTED)
    assert timeline(table) == ["A 20", "B 18", "C 15", "B 8"]


def test_switched_off_and_on_again_it_gives_back_nothing(table):
    move(table, "A", 5)
    table.set_rules(["rolled-initiative"])
    assert table.order == ["A", "B", "C"]
    advance_to(table, "C")
    table.set_rules(SEGMENTED)
    assert timeline(table)[2:] == ["C 15", "A 13", "A 7"]


def test_another_edit_to_the_rules_or_a_restart_changes_nothing(table):
    move(table, "A", 10)
    table.do("jump", who="C")
    cast(table, "C", "round")
    before = table.view["order"]
    table.set_rules([*SEGMENTED, "dice"])
    table.restart()
    assert table.view["order"] == before
    table.play_round()
    assert "C 16 spell" in timeline(table)


@pytest.mark.parametrize("turn", ["moved", "extra"])
def test_an_instant_spell_cast_in_an_interrupt_goes_off_on_the_interrupted_count(abc, turn):
    table = abc(dict.fromkeys(SEGMENTED) | {"interrupts": {"turn": turn}})
    table.do("interrupts.give", who="C")
    table.do("start")
    table.do("interrupts.play", who="C")
    cast(table, "C")
    assert table.log[-1] == "C casts Sleep on 20; it will go off last on 20"
    assert timeline(table)[1:4] == ["A 20", "C 20 spell", "B 18"]


def test_so_does_one_cast_in_a_carried_slot_that_is_brought_forward(long_round):
    long_round.set_rules([*SEGMENTED, "interrupts"])
    long_round.do("interrupts.give", who="Slow")
    long_round.play_round()
    long_round.do("interrupts.play", who="Slow")
    cast(long_round, "Slow")
    assert timeline(long_round)[1:] == ["Quick 25", "Slow 25 spell", "Quick 12", "Slow 9", "Slow 1"]


@pytest.fixture
def on_cards(new_table):
    """Ada holds a joker."""
    table = new_table(["jokers", "segmented-time", "surprise"])
    for name, card in {"Ada": "joker-red", "Bo": "10S", "Orc": "6S"}.items():
        table.add(name, attacks=2)
        table.do("card-initiative.set", who=name, card=card)
    return table


def test_a_hidden_joker_that_is_not_yet_placed_leaves_no_mark_on_the_counts(on_cards):
    on_cards.do("edit", who="Ada", hidden=True)
    on_cards.do("start")
    assert timeline(on_cards.watcher()) == ["Bo 10", "Orc 6", "Bo 5", "Orc 1"]


def test_a_joker_that_goes_first_in_a_surprise_round_stays_ahead_of_the_surprised(on_cards):
    on_cards.do("edit", who="Bo", stats={"surprised": True})
    on_cards.do("start")
    assert on_cards.choices == ["First", "before Orc", "Last"]
    on_cards.answer("First")
    on_cards.play_round()
    assert timeline(on_cards)[:3] == ["Ada 10", "Bo 10", "Orc 6"]
