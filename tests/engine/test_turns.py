"""The course of a fight, with no rule on: combatants act in the order they were added."""

import pytest

from tablerules import TooLate


@pytest.fixture
def table(new_table):
    table = new_table()
    for name in ("Ada", "Orc", "Wolf"):
        table.add(name)
    table.do("start")
    return table


def game(view):
    return {key: view[key] for key in ("round", "phase", "turn", "order", "combatants", "widgets")}


def test_with_no_rule_everyone_acts_in_roster_order(table):
    assert [table.play_round(), table.play_round()] == [["Ada", "Orc", "Wolf"]] * 2


def test_two_people_ending_one_turn_advance_it_once(table):
    ada, at = table.player("Ada"), table.view["turn"]["at"]
    ada.do("next", at=at)
    with pytest.raises(TooLate):
        table.do("next", at=at)
    assert table.turn == "Orc"


def test_every_announcement_has_its_own_moment(table):
    moments = set()
    for _ in range(2):
        for _ in range(7):
            moments.add(table.view["turn"]["at"])
            table.do("next")
        table.do("end")
        table.do("start")
    assert len(moments) == 14


def test_a_player_ends_only_their_own_turn(table):
    assert table.player("Orc").refused("next") == "It is not your turn."


def test_the_defeated_are_skipped_until_they_are_revived(table):
    table.do("edit", who="Orc", defeated=True)
    assert table.play_round() == ["Ada", "Wolf"]
    table.do("edit", who="Orc", defeated=False)
    assert table.play_round() == ["Ada", "Orc", "Wolf"]


def test_revival_after_ones_place_has_passed_gives_no_turn_this_round(table):
    table.do("edit", who="Orc", defeated=True)
    table.do("next")
    table.do("edit", who="Orc", defeated=False)
    assert table.play_round() == ["Wolf"]


def test_defeating_whoever_is_acting_leaves_the_turn_to_be_ended(table):
    table.do("edit", who="Ada", defeated=True)
    assert table.play_round() == ["Ada", "Orc", "Wolf"]


def test_removing_whoever_is_acting_passes_the_turn_on(table):
    table.do("remove", who="Ada")
    assert table.play_round() == ["Orc", "Wolf"]


def test_with_everyone_defeated_the_table_waits_for_someone_to_join(table):
    for name in ("Ada", "Orc", "Wolf"):
        table.do("edit", who=name, defeated=True)
    table.do("next")
    assert table.view["phase"] == "waiting"
    assert "Nobody is left" in table.refused("next")
    table.add("Crow")
    assert table.turn == "Crow"


def test_a_late_arrival_does_not_disturb_the_turn_and_the_gm_is_told_when_it_acts(table):
    turn, logged = table.view["turn"], len(table.log)
    table.add("Crow")
    assert table.view["turn"] == turn
    assert table.log[logged:] == ["Joined: Crow", "Crow will act after Wolf"]


def test_six_goblins_in_two_groups_have_six_names_and_two_places(new_table):
    table = new_table()
    table.add("Goblin", number=3, group="Left")
    table.add("Goblin", number=3, group="Right")
    table.do("start")
    assert [who["name"] for who in table.view["combatants"]] == [f"Goblin {n}" for n in range(1, 7)]
    assert table.order == ["Left", "Right"]


def test_a_group_outlives_any_member(new_table):
    table = new_table()
    table.add("Goblin", number=3, group="Goblins")
    table.do("start")
    table.do("remove", who="Goblin 1")
    assert (table.view["round"], table.turn) == (1, "Goblins")


def test_joining_a_group_that_has_acted_neither_costs_nor_gains_a_turn(table):
    table.do("edit", who="Ada", group="Pack")
    table.do("next")
    table.do("edit", who="Wolf", group="Pack")
    assert table.play_round() == ["Orc", "Wolf"]
    assert table.play_round() == ["Pack", "Orc"]


def test_a_jump_starts_only_that_turn_and_those_passed_over_keep_theirs(table):
    logged = len(table.log)
    table.do("jump", who="Wolf")
    assert [line for line in table.log[logged:] if line.endswith("'s turn")] == ["Wolf's turn"]
    assert table.play_round() == ["Wolf", "Orc"]


def test_a_jump_back_starts_no_second_turn(table):
    table.do("next")
    table.do("jump", who="Ada")
    assert (table.turn, table.log.count("Ada's turn")) == ("Ada", 1)


def test_next_then_undo_leaves_the_game_exactly_as_it_was(table):
    for _ in range(4):
        before = game(table.view)
        table.do("next")
        after = game(table.view)
        table.do("undo")
        assert game(table.view) == before
        table.restart()
        table.do("redo")
        assert game(table.view) == after


def test_undo_at_the_very_start_is_refused_politely(new_table):
    assert new_table().refused("undo") == "There is nothing to undo."


def test_a_new_command_ends_the_chance_to_redo(table):
    table.do("next")
    table.do("undo")
    table.add("Crow")
    assert table.refused("redo") == "There is nothing to redo."


def test_a_fight_cannot_be_started_twice_or_ended_twice(table):
    assert table.refused("start") == "A fight is already on."
    table.do("end")
    assert table.refused("end") == "There is no fight on."
    assert (table.view["phase"], len(table.view["combatants"])) == ("idle", 3)


@pytest.mark.parametrize(
    ("command", "args", "message"),
    [
        ("nxt", {}, "did you mean `next`?"),
        ("edit", {"who": "Wulf"}, "did you mean `Wolf`?"),
        ("add", {"name": "Rat", "stats": {"initative_mod": 1}}, "did you mean `initiative_mod`?"),
        ("add", {"name": "Rat", "number": 2.9}, "`number`: Must be a whole number"),
        ("add", {"name": "  "}, "`name`: Must be 1 to 100 characters"),
        ("add", {}, "`name`: Missing"),
    ],
)
def test_a_wrong_command_says_what_to_try(table, command, args, message):
    assert message in table.refused(command, **args)


def test_a_name_that_two_share_must_be_given_as_an_id(table):
    second = table.add("Orc")
    assert "More than one" in table.refused("remove", who="Orc")
    table.do("remove", who=second)
    assert table.order == ["Ada", "Orc", "Wolf"]


def test_stats_are_kept_while_their_rule_is_off_and_null_clears_one(table):
    table.do("edit", who="Ada", stats={"attacks": "2", "dex": 14})
    table.do("edit", who="Ada", stats={"dex": None})
    assert table.combatant("Ada")["stats"] == {"attacks": 2}
