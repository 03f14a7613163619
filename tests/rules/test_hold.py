import pytest

from support.timed import advance_to, roll_call, timeline


@pytest.fixture
def table(new_table):
    table = new_table(["rolled-initiative", "hold"])
    table.add("Ada", side="party")
    table.add("Bo", side="party")
    table.add("Orc")
    roll_call(table, Ada=20, Bo=15, Orc=10)
    return table


def test_someone_who_waited_acts_just_before_the_current_slot_and_keeps_that_count(table):
    table.do("hold.wait", who="Ada")
    advance_to(table, "Orc")
    table.do("hold.act", who="Ada")
    assert "Ada stops waiting and acts, on 10" in table.log
    assert table.log.count("Ada's turn") == 1
    assert table.play_round() == ["Ada", "Orc"]
    assert timeline(table) == ["Bo 15", "Ada 10", "Orc 10"]


def test_the_new_count_lasts_only_until_the_order_is_next_made(table):
    table.set_rules(["rolled-initiative", "hold", "reshuffle"])
    table.do("hold.wait", who="Ada")
    table.do("hold.act", who="Ada")
    table.stack_dice(3, 2, 1)
    table.play_round()
    assert timeline(table) == ["Ada 3", "Bo 2", "Orc 1"]


def test_two_who_step_in_before_one_foe_keep_the_order_in_which_they_acted(table):
    table.do("hold.wait", who="Ada")
    table.do("hold.wait", who="Bo")
    table.do("hold.act", who="Bo")
    table.do("next")
    table.do("hold.act", who="Ada")
    table.play_round()
    assert table.order == ["Bo", "Ada", "Orc"]


def test_acting_early_in_the_next_round_is_that_rounds_turn(table):
    advance_to(table, "Orc")
    table.do("hold.wait", who="Orc")
    table.do("hold.act", who="Orc")
    assert table.play_round() == ["Orc", "Ada", "Bo"]
    assert timeline(table) == ["Orc 20", "Ada 20", "Bo 15"]


def test_in_an_order_with_no_counts_their_place_and_their_next_turn_stay(table):
    table.do("end")
    table.set_rules(["hold"])
    table.do("start")
    advance_to(table, "Orc")
    table.do("hold.wait", who="Orc")
    table.do("hold.act", who="Orc")
    assert table.play_round() == ["Orc", "Ada", "Bo", "Orc"]
    assert table.order == ["Ada", "Bo", "Orc"]


def test_an_unused_hold_lapses_at_their_next_turn(table):
    table.do("hold.wait", who="Ada")
    table.play_round()
    assert "Ada's hold lapses unused" in table.log
    table.do("next")
    assert table.refused("hold.act", who="Ada") == "Ada is not waiting."


def test_a_hold_that_never_lapses_outlasts_their_turn_and_is_used_once(table):
    table.set_rules({"rolled-initiative": True, "hold": {"lapses": False}})
    table.do("hold.wait", who="Ada")
    table.play_round()
    assert table.refused("hold.act", who="Ada") == "It is already Ada's turn."
    table.do("hold.wait", who="Ada")
    table.do("hold.act", who="Ada")
    table.do("next")
    assert table.refused("hold.act", who="Ada") == "Ada is not waiting."


@pytest.mark.parametrize(
    ("command", "args"), [("edit", {"who": "Ada", "defeated": True}), ("end", {})]
)
def test_defeat_or_the_end_of_the_fight_ends_a_hold(table, command, args):
    table.do("hold.wait", who="Ada")
    table.do(command, **args)
    if command == "end":
        roll_call(table, Ada=1, Bo=15, Orc=10)
    assert table.refused("hold.act", who="Ada") == "Ada is not waiting."


def test_one_member_of_a_group_waits_while_the_others_act(table):
    table.stack_dice(12)
    table.add("Wolf", number=3, group="Wolves")
    advance_to(table, "Wolves")
    table.do("hold.wait", who="Wolf 1")
    assert table.turn == "Wolves"
    table.do("next")
    table.do("hold.act", who="Wolf 1")
    table.play_round()
    assert timeline(table) == ["Ada 20", "Bo 15", "Wolves 12", "Wolf 1 10", "Orc 10"]


def test_a_players_buttons_are_live_only_when_they_work(table):
    def live(seat, name):
        return [key for key, w in seat.combatant(name)["widgets"].items() if w.get("enabled")]

    ada, bo = table.player("Ada"), table.player("Bo")
    assert (live(ada, "Ada"), live(bo, "Bo")) == (["hold.wait"], [])
    assert bo.refused("hold.wait") == "It is not Bo's turn."
    ada.do("hold.wait")
    assert (live(ada, "Ada"), live(bo, "Ada")) == (["hold.act"], [])
    ada.do("hold.act")
    assert ada.turn == "Ada"


def test_everyone_sees_who_waits_but_only_the_gm_what_a_foe_waits_for(table):
    table.do("hold.wait", who="Ada", trigger="the door opens")
    table.stack_dice(1)
    table.add("Rat")
    advance_to(table, "Orc")
    table.do("hold.wait", who="Orc", trigger="a spell")
    watcher = table.watcher()
    assert watcher.widget("hold.waiting", on="Orc") == "Waiting"
    assert watcher.widget("hold.trigger", on="Ada") == "the door opens"
    assert "a spell" not in str(watcher.view)
    assert table.widget("hold.trigger", on="Orc") == "a spell"


def test_acting_during_a_hidden_turn_does_not_give_its_count_away(table):
    table.stack_dice(17)
    table.add("Lurker", hidden=True)
    ada = table.player("Ada")
    ada.do("hold.wait")
    ada.do("hold.act")
    assert timeline(ada) == ["Ada 20", "Ada 15", "Bo 15", "Orc 10"]
    assert table.play_round() == ["Ada", "Lurker", "Bo", "Orc"]
