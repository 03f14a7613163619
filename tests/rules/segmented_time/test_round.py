"""How long a round is, and where attacks fall in it."""

from collections import Counter

import pytest

from support.timed import SEGMENTED, advance_to, cast, counts, move, roll_call, timeline


def test_attacks_are_spread_over_the_round(table):
    assert timeline(table) == ["A 20", "B 18", "C 15", "A 13", "B 8", "A 7"]
    assert {slot["kind"] for slot in table.view["order"]} == {"attack"}
    assert table.widget("segmented-time.length") == 20


def test_only_a_first_slot_starts_a_turn(table):
    table.play_round()
    assert table.log.count("A's turn") == 2
    assert "A: Attack 3" in table.log


def test_a_play_test_reports_the_load_on_each_count(table):
    for _ in range(5):
        table.do("next")
    rule, tally = table.live.views.book.rules["segmented-time"], Counter()
    rule.tally_round(tally)
    load, _ = rule.findings(tally, 2)
    assert {f.label: f.value for f in load.figures} == dict.fromkeys(
        ["20", "18", "15", "13", "8"], 0.5
    )


def test_halves_round_up_and_what_falls_below_one_is_carried_over(long_round):
    assert timeline(long_round) == ["Quick 25", "Quick 12", "Slow 9", "Slow 1"]
    for _ in range(2):
        long_round.play_round()
        assert timeline(long_round) == ["Quick 25", "Slow 17", "Quick 12", "Slow 9", "Slow 1"]


def test_the_length_is_fixed_for_a_round_and_carried_slots_keep_their_share(long_round):
    long_round.do("next")
    long_round.do("rolled-initiative.set", who="Quick", total=50)
    assert counts(long_round, "Slow") == [9, 1]
    long_round.play_round()
    assert counts(long_round, "Slow") == [34, 9]


def test_rolls_typed_in_as_a_round_opens_set_its_order_and_length(table):
    roll_call(table, A=12, B=10, C=6, start=False)
    assert timeline(table) == ["A 12", "B 10", "A 8", "C 6", "A 4", "B 4"]
    assert table.turn == "A"


def test_on_one_count_the_higher_initiative_goes_first_and_low_totals_count_as_one(new_table):
    table = new_table(SEGMENTED)
    for name, attacks in [("Worst", 1), ("Bad", 1), ("Mid", 1), ("Top", 2)]:
        table.add(name, attacks=attacks)
    roll_call(table, Worst=-2, Bad=0, Mid=10, Top=20)
    assert timeline(table) == ["Top 20", "Top 10", "Mid 10", "Bad 1", "Worst 1"]


def test_with_no_spread_a_whole_turn_is_on_one_count(abc):
    table = abc({"rolled-initiative": True, "segmented-time": {"spread": False}})
    table.do("start")
    assert timeline(table) == ["A 20", "B 18", "C 15"]
    move(table, "A", 25)
    assert timeline(table) == ["A 20 move", "A 20", "B 18", "C 15"]
    assert table.view["order"][1]["label"] == "2 attacks"
    advance_to(table, "C")
    cast(table, "C", "round")
    table.play_round()
    assert timeline(table) == ["A 20", "B 18", "C 16 spell", "C 15"]


@pytest.fixture
def pack(new_table):
    table = new_table(SEGMENTED)
    table.add("Alpha", group="Wolves", attacks=4, movement=80)
    table.add("Wolf", group="Wolves", attacks=2, movement=80, number=2)
    roll_call(table, Alpha=20)
    return table


def test_each_member_of_a_group_has_their_own_attacks(pack):
    assert timeline(pack) == ["Wolves 20", "Alpha 15", "Wolves 10", "Alpha 10", "Alpha 5"]


def test_a_groups_slot_becomes_a_move_only_when_all_of_them_move(pack):
    move(pack, "Alpha", 8)
    assert timeline(pack)[:3] == ["Wolves 20", "Alpha 18", "Alpha 15"]
    move(pack, "Wolf 1", 8)
    move(pack, "Wolf 2", 8)
    assert timeline(pack)[:3] == ["Wolves 20 move", "Wolves 18", "Alpha 15"]


@pytest.mark.parametrize(("total", "now"), [(14, [14, 4]), (19, []), (30, [])])
def test_a_late_arrival_whose_count_has_passed_makes_no_attack_until_next_round(table, total, now):
    advance_to(table, "C")
    table.stack_dice(10)
    table.add("Wolf", attacks=2, initiative_mod=total - 10)
    assert (table.turn, counts(table, "Wolf"), counts(table, "A")) == ("C", now, [20, 13, 7])
    table.play_round()
    assert len(counts(table, "Wolf")) == 2


def test_a_hidden_high_roll_sets_the_length_and_only_the_gm_is_shown_it(abc):
    table = abc()
    table.add("Lurker", hidden=True, attacks=2)
    roll_call(table, Lurker=30)
    assert counts(table, "Lurker") == [30, 15]
    assert table.widget("segmented-time.length") == 30
    for seat in (table.watcher(), table.player("A")):
        assert timeline(seat) == ["A 20", "B 18", "C 15", "A 10", "B 3"]
        assert seat.widget("segmented-time.length") is None


def test_nothing_is_carried_into_another_fight(long_round):
    long_round.play_round()
    long_round.do("end")
    roll_call(long_round, Quick=25, Slow=9)
    assert counts(long_round, "Slow") == [9, 1]
