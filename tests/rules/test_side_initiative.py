import pytest

from support.games import counts


@pytest.fixture
def table(new_table):
    table = new_table("sides")
    table.add_player("Ada", initiative_mod=9)
    table.add_player("Bo")
    table.add("Orc")
    return table


def start(table, *rolls):
    table.stack_dice(*rolls)
    table.do("start")


def test_each_side_rolls_once_without_modifiers(table):
    start(table, 11, 12)
    assert counts(table) == [("Orc", 12), ("Ada, Bo", 11)]
    assert "Initiative for party: 11" in table.watcher().log
    assert table.play_round() == table.play_round()


def test_ties_are_rerolled_among_the_tied(table):
    table.add("Wolf", side="wild")
    start(table, 12, 12, 9, 5, 5, 1, 2)
    assert counts(table) == [("Orc", 12), ("Ada, Bo", 12), ("Wolf", 9)]


def test_more_sides_than_faces_still_get_an_order(new_table):
    table = new_table({"side-initiative": {"die": 2}})
    for n in range(30):
        table.add(f"Duellist {n}", side=f"house {n}")
    table.do("start")
    assert {count for _, count in counts(table)} == {1, 2}
    assert len(table.play_round()) == 30


def test_members_finish_in_any_order(table):
    start(table, 15, 3)
    table.player("Bo").do("next")
    assert table.turn == "Ada"
    assert "not Bo's turn" in table.refused("side-initiative.done", who="Bo")
    table.do("side-initiative.done", who="Ada")
    assert table.turn == "Orc"


def test_arrivals_join_their_side_and_a_new_side_rolls(table):
    start(table, 15, 3)
    table.add("Rat", side="Foes")
    table.stack_dice(8)
    table.add("Wolf", side="wild")
    assert table.play_round() == ["Ada, Bo", "Wolf", "Orc, Rat"]


def test_a_real_roll_is_kept_before_the_fight_and_obeyed_after_its_start(table):
    table.do("side-initiative.set", who="Bo", total=17)
    start(table, 16)
    assert counts(table) == [("Ada, Bo", 17), ("Orc", 16)]
    table.do("side-initiative.set", who="Orc", total=20)
    assert table.turn == "Orc"


def test_reshuffle_rolls_every_round(table):
    table.set_rules(["side-initiative", "reshuffle"])
    start(table, 15, 3, 3, 15)
    table.play_round()
    assert table.turn == "Orc"


def test_a_hidden_side_leaves_no_trace(table):
    table.add("Ghost", side="spirits", hidden=True)
    start(table, 15, 3, 15, 4, 9)
    watcher = table.watcher()
    assert table.turn == "Ghost"
    assert "spirits" not in str([watcher.view, watcher.log]).lower()
    assert not any("tie" in line for line in watcher.log)
