import pytest


@pytest.fixture
def table(new_table):
    table = new_table("popcorn")
    table.add_player("Ada")
    table.add_player("Bo")
    table.add("Orc", number=2, group="Orcs")
    table.add("Troll")
    table.do("start")
    return table


def act_then_pick(table, *names):
    for name in names:
        table.do("next")
        table.answer(name)


def test_the_gm_opens_and_whoever_acted_picks_from_the_rest(table):
    ada = table.player("Ada")
    assert (ada.view["prompts"], table.choices) == ([], ["Ada", "Bo", "Orcs", "Troll"])
    table.answer("Ada")
    ada.do("next")
    assert ada.choices == ["Bo", "Orcs", "Troll"]
    assert table.player("Bo").view["prompts"] == []
    ada.answer("Troll")
    assert ada.order == ["Ada", "Troll"]
    assert ada.view["widgets"]["popcorn.left"]["text"] == "Bo, Orc 1, Orc 2"


def test_the_last_goes_unasked_and_may_open_the_next_round(table):
    table.answer("Troll")
    act_then_pick(table, "Orcs", "Bo")
    table.do("next")
    ada = table.player("Ada")
    ada.do("next")
    assert ada.view["prompts"][0]["text"] == "Who opens the round?"
    ada.answer("Ada")
    assert (table.view["round"], table.turn) == (2, "Ada")


def test_arrivals_can_be_picked_and_the_defeated_cannot(table):
    table.answer("Troll")
    table.add("Wolf")
    table.do("edit", who="Bo", defeated=True)
    table.do("next")
    assert table.choices == ["Ada", "Orcs", "Wolf"]


def test_the_gm_picks_for_someone_who_has_left(table):
    table.answer("Ada")
    table.do("next")
    table.do("remove", who="Ada")
    table.answer("Bo")
    assert table.turn == "Bo"


def test_the_hidden_are_not_offered_to_players_and_cause_no_question(table):
    table.do("edit", who="Troll", hidden=True)
    table.answer("Ada")
    table.do("next")
    assert table.player("Ada").choices == ["Bo", "Orcs"]
    assert table.choices == ["Bo", "Orcs", "Troll"]
    table.answer("Bo")
    assert table.play_round() == ["Bo", "Orcs", "Troll"]


def test_the_gm_opens_the_next_fight_too(table):
    table.answer("Ada")
    table.do("end")
    table.do("start")
    assert table.view["prompts"][0]["for"] is None
