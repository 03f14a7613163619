import pytest


@pytest.fixture
def table(new_table):
    table = new_table(["card-initiative"])
    table.add("Ada", side="party", dex=16)
    return table


def test_a_disguised_vampire_is_saved_and_loaded_still_hidden_and_disguised(table):
    table.add("Vampire", hidden=True, alias="Old woman", hp=144)
    table.do("save-encounter", name="Crypt")
    table.do("remove", who="Vampire")
    table.restart()
    table.do("load-encounter", name="Crypt")
    vampire = table.combatant("Vampire")
    assert (vampire["hidden"], vampire["alias"], vampire["stats"]) == (
        True,
        "Old woman",
        {"hp": 144},
    )
    assert len(table.view["combatants"]) == 2


def test_preparing_an_encounter_does_not_touch_a_paused_fight(table):
    table.do("start")
    before = table.view
    table.do("save-encounter", name="Den", combatants=[{"name": "Wolf", "number": 3}])
    assert {key for key in before if table.view[key] != before[key]} == {"rev", "encounters"}
    assert table.do("get-encounter", name="Den")["combatants"][0]["number"] == 3
    table.do("delete-encounter", name="Den")
    assert "No encounter `Den`" in table.refused("load-encounter", name="Den")


def test_adding_the_party_again_updates_it_and_doubles_nobody(table):
    party = [{"name": "ada", "side": "party", "stats": {"dex": 18}}, {"name": "Orc"}]
    table.do("add-many", combatants=party)
    assert [who["name"] for who in table.view["combatants"]] == ["Ada", "Orc"]
    assert table.combatant("Ada")["stats"] == {"dex": 18}


def test_one_bad_entry_adds_nobody(table):
    table.refused("add-many", combatants=[{"name": "Orc"}, {"name": "Rat", "stats": {"hp": "x"}}])
    assert len(table.view["combatants"]) == 1
