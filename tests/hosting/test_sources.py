"""Running `serve` again applies only what has changed in the GM's files."""

import pytest

from tablerules.hosting.sources import load_party_files_into
from tablerules.loading.party import load_party

PARTY = "party:\n- {name: Ada, dex: 16, hp: 30}\n- {name: Dov, dex: 8}\n"
FOES = "foes:\n- {name: Goblin, number: 3, hp: 7}\n- {name: Spy, hidden: true}\n"


@pytest.fixture
def table(new_table):
    return new_table(["card-initiative"])


@pytest.fixture
def load(table, tmp_path):
    def load(**texts):
        table.restart()
        files = []
        for name, text in texts.items():
            path = tmp_path / f"{name}.yaml"
            path.write_text(text)
            files.append(load_party(path, "foes", table.live.host.catalog))
        table.live.apply(lambda: load_party_files_into(table.live, files))

    return load


def names(table):
    return [who["name"] for who in table.view["combatants"]]


def test_a_party_alone_deals_no_fight_and_new_foes_do(table, load):
    load(party=PARTY)
    assert table.view["phase"] == "idle"
    load(party=PARTY, foes=FOES)
    assert table.view["phase"] == "acting"


def test_start_reopens_a_dealt_fight_with_cards_typed_since_until_someone_has_acted(table, load):
    load(party=PARTY, foes=FOES)
    last = table.order[-1]
    table.do("card-initiative.set", who=last, card="KS")
    table.do("start")
    assert (table.view["round"], table.turn) == (1, last)
    assert table.refused("start") == "A fight is already on."


def test_a_restart_doubles_revives_and_hides_nobody(table, load):
    load(party=PARTY, foes=FOES)
    table.do("edit", who="Goblin 1", defeated=True)
    table.do("remove", who="Goblin 2")
    table.do("edit", who="Spy", hidden=False)
    table.do("edit", who="Ada", stats={"dex": 20})
    before = table.view
    load(party=PARTY, foes=FOES)
    assert table.view == before


def test_an_edit_changes_only_what_was_edited(table, load):
    load(party=PARTY, foes=FOES)
    table.do("edit", who="Spy", hidden=False)
    table.do("edit", who="Ada", stats={"dex": 20})
    load(party=PARTY.replace("hp: 30", "hp: 38"), foes=FOES.replace("Spy,", "Spy, hp: 9,"))
    assert table.combatant("Ada")["stats"] == {"dex": 20, "hp": 38}
    assert (table.combatant("Spy")["hidden"], table.combatant("Spy")["stats"]) == (False, {"hp": 9})


def test_changing_the_number_adds_or_removes_the_difference(table, load):
    load(foes=FOES)
    load(foes=FOES.replace("number: 3", "number: 4"))
    assert names(table) == ["Goblin 1", "Goblin 2", "Goblin 3", "Spy", "Goblin 4"]
    load(foes=FOES.replace("number: 3", "number: 2"))
    assert names(table) == ["Goblin 1", "Goblin 2", "Spy"]


def test_deleting_a_line_removes_them_but_leaving_a_file_out_does_not(table, load):
    load(party=PARTY, foes=FOES)
    load(party="party:\n- {name: Ada, dex: 16, hp: 30}\n")
    assert names(table) == ["Ada", "Goblin 1", "Goblin 2", "Goblin 3", "Spy"]


def test_a_renamed_file_doubles_nobody(table, load):
    load(party=PARTY, foes=FOES)
    before = names(table)
    load(heroes=PARTY.replace("hp: 30", "hp: 31"), ambush=FOES)
    assert names(table) == before


def test_a_load_that_was_undone_is_not_made_again_by_a_restart(table, load):
    load(party=PARTY)
    table.do("undo")
    load(party=PARTY)
    assert names(table) == []
