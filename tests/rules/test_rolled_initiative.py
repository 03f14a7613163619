from collections import Counter
from itertools import permutations

import pytest

from support.timed import roll_call, timeline


@pytest.fixture
def table(new_table):
    table = new_table(["rolled-initiative"])
    table.add("Ada", side="party", initiative_mod=3)
    table.add("Bo", side="party", dex=8)
    table.add("Orc")
    return table


def test_the_highest_total_goes_first_and_the_log_shows_the_working(table):
    table.stack_dice(9, 1, 14)
    table.do("start")
    assert timeline(table) == ["Orc 14", "Ada 12", "Bo 0"]
    assert {"Initiative for Ada: 1d20 (9) + 3 = 12", "Initiative for Bo: 1d20 (1) - 1 = 0"} <= set(
        table.log
    )
    assert table.watcher().widget("rolled-initiative.total", on="Ada") == 12


def test_a_tie_goes_to_the_higher_modifier(table):
    roll_call(table, Bo=10, Orc=10, Ada=10)
    assert table.order == ["Ada", "Orc", "Bo"]


def test_equal_modifiers_roll_off_and_a_late_arrival_does_not_upset_the_result(new_table):
    table = new_table(["rolled-initiative"])
    table.add("Ada")
    table.add("Bo")
    table.stack_dice(10, 10, 4, 17)
    table.do("start")
    assert "A roll-off settles a tie: Bo, then Ada" in table.log
    table.stack_dice(10, 9)
    table.add("Cy")
    assert table.order == ["Bo", "Cy", "Ada"]


def test_a_group_rolls_once_with_its_best_modifier(new_table):
    table = new_table(["rolled-initiative"])
    table.add("Goblin", number=2, group="Goblins")
    table.add("Boss", group="Goblins", initiative_mod=4)
    table.stack_dice(10)
    table.do("start")
    assert timeline(table) == ["Goblins 14"]


def test_the_order_lasts_for_the_fight_and_no_longer(table):
    roll_call(table, Ada=99, Bo=98, Orc=97)
    table.play_round()
    assert timeline(table) == ["Ada 99", "Bo 98", "Orc 97"]
    table.do("end")
    table.stack_dice(1, 20, 10)
    table.do("start")
    assert timeline(table) == ["Bo 19", "Orc 10", "Ada 4"]


def test_reshuffle_rolls_again_every_round(table):
    table.set_rules(["rolled-initiative", "reshuffle"])
    roll_call(table, Ada=20, Bo=15, Orc=10)
    table.stack_dice(1, 20, 10)
    table.play_round()
    assert timeline(table) == ["Bo 19", "Orc 10", "Ada 4"]


def test_a_total_set_in_mid_round_gives_nobody_a_second_turn_and_costs_nobody_one(table):
    roll_call(table, Ada=20, Bo=15, Orc=10)
    table.do("next")
    roll_call(table, Ada=5, Orc=25, start=False)
    assert table.play_round() == ["Bo", "Orc"]
    assert timeline(table) == ["Orc 25", "Bo 15", "Ada 5"]


def test_a_total_set_as_a_round_opens_can_change_who_goes_first(table):
    roll_call(table, Ada=20, Bo=15, Orc=10)
    roll_call(table, Orc=25, start=False)
    assert table.play_round() == ["Orc", "Ada", "Bo"]


def test_redraw_rolls_again_for_one(table):
    assert table.refused("rolled-initiative.redraw", who="Orc") == "There is no fight on."
    roll_call(table, Ada=20, Bo=15, Orc=10)
    table.stack_dice(18)
    table.do("rolled-initiative.redraw", who="Orc")
    assert timeline(table) == ["Ada 20", "Orc 18", "Bo 15"]


def test_the_dice_are_an_option(table):
    table.set_rules({"rolled-initiative": {"dice": "2d6"}})
    table.stack_dice(6, 6, 1, 2, 3, 4)
    table.do("start")
    assert timeline(table) == ["Ada 15", "Orc 7", "Bo 2"]


def test_a_player_may_not_enter_a_total_unless_the_gm_allows_it(table):
    assert "cannot use" in table.player("Ada").refused("rolled-initiative.set", total=30)


def test_a_hidden_roll_and_a_tie_with_it_stay_secret(table):
    table.add("Lurker", hidden=True)
    table.stack_dice(1, 2, 10, 10)
    table.do("start")
    assert not [line for line in table.watcher().log if "Lurker" in line or "roll-off" in line]


def orders(table, rounds):
    table.do("start")
    return Counter(tuple(table.play_round()) for _ in range(rounds))


def test_roll_offs_give_no_edge_to_a_place_in_the_roster(new_table):
    table = new_table({"rolled-initiative": {"dice": "1"}, "reshuffle": True})
    for name in "ABC":
        table.add(name)
    seen = orders(table, 240)
    # Chi-squared with five degrees of freedom passes 20.5 once in a thousand.
    assert sum((seen[order] - 40) ** 2 / 40 for order in permutations("ABC")) < 20.5


def test_a_modifier_wins_as_often_as_the_dice_say(new_table):
    table = new_table(["rolled-initiative", "reshuffle"])
    table.add("Plain")
    table.add("Quick", initiative_mod=5)
    # Plain must roll at least 6 higher, which is 105 of the 400 pairs.
    assert orders(table, 400)["Plain", "Quick"] == pytest.approx(105, abs=27)
