"""Hidden and disguised combatants."""

import json

import pytest

from tablerules.testing import TestSeat


@pytest.fixture
def table(new_table):
    return new_table(["card-initiative"])


def everything(seat):
    return json.dumps([seat.view, seat.log], ensure_ascii=False)


def test_during_a_hidden_turn_others_see_only_waiting(table):
    ada = table.add_player("Ada")
    assassin = table.add("Assassin", hidden=True)
    table.stack("2C", "KS")
    table.do("start")
    assert (table.turn, ada.turn, ada.view["phase"]) == ("Assassin", None, "waiting")
    for seat in (ada, table.watcher()):
        assert not any(secret in everything(seat) for secret in ("Assassin", assassin, "K♠"))


def test_naming_a_hidden_combatant_is_naming_nobody(new_table):
    table = new_table({"card-initiative": None})
    guest = TestSeat(table, table.do("invite", guests=True)["token"])
    assassin = table.add("Assassin", hidden=True)
    answers = {guest.refused("claim", who=who) for who in ("Assassin", "Asassin", assassin, "Zed")}
    assert answers == {"Nobody of that name is at the table."}


def test_ambushers_appear_when_they_first_act_and_an_invisible_foe_does_not(table):
    ada = table.add_player("Ada")
    table.add("Goblin", number=10, group="Goblins", hidden=True, reveal=True)
    table.add("Ghost", hidden=True)
    table.stack("KS", "QS", "JS")
    table.do("start")
    assert "Goblin" not in everything(ada)
    table.do("next")
    assert (ada.turn, len(ada.view["combatants"])) == ("Goblins", 11)
    table.do("next")
    assert "Ghost" not in everything(ada)


def test_hiding_someone_takes_them_out_of_the_earlier_log(table):
    ada = table.add_player("Ada")
    table.add("Ghost")
    table.do("start")
    assert "Ghost" in everything(ada)
    table.do("edit", who="Ghost", hidden=True)
    assert "Ghost" not in everything(ada)


def test_what_happened_in_hiding_stays_secret_after_the_reveal(table):
    ada = table.add_player("Ada")
    table.add("Ghost", hidden=True)
    table.do("edit", who="Ghost", hidden=False)
    assert [line for line in ada.log if "Ghost" in line] == ["Ghost appears"]


def test_a_disguise_covers_the_name_the_group_and_the_log(table):
    ada = table.add_player("Ada")
    table.add("Vampire", number=2, group="Vampires")
    for number in (1, 2):
        table.do("edit", who=f"Vampire {number}", alias="Old woman")
    table.do("start")
    table.play_round()
    table.do("undo")
    assert "Old woman" in everything(ada)
    assert "Vampire" not in everything(ada)


def test_a_hidden_member_leaves_no_trace_in_a_visible_group(table):
    ada = table.add_player("Ada")
    boss = table.add("Boss", group="Gang", hidden=True)
    table.add("Thug", group="Gang")
    table.do("start")
    assert sorted(ada.order) == ["Ada", "Thug"]
    assert not any(secret in everything(ada) for secret in ("Boss", boss))


def test_visible_goblins_are_not_numbered_after_hidden_ones(table):
    table.add("Goblin", number=10, hidden=True)
    table.add("Goblin", number=2)
    assert [who["name"] for who in table.watcher().view["combatants"]] == ["Goblin 1", "Goblin 2"]


def test_an_invisible_character_is_still_seen_by_their_own_player(table):
    ada, dov = table.add_player("Ada", hidden=True), table.add_player("Dov")
    table.stack("KS", "2C")
    table.do("start")
    assert (ada.turn, dov.turn) == ("Ada", None)
    assert "Ada's turn" in ada.log
    assert "Ada" not in everything(dov)


def test_only_the_gm_and_the_owner_see_stats(table):
    ada, dov = table.add_player("Ada", dex=16), table.add_player("Dov")
    assert ada.combatant("Ada")["stats"] == table.combatant("Ada")["stats"] == {"dex": 16}
    assert "stats" not in dov.combatant("Ada")


def test_the_seed_reaches_nobody(new_table):
    table = new_table(["card-initiative"], seed=987654321)
    ada = table.add_player("Ada")
    table.do("start")
    assert "987654321" not in everything(ada) + everything(table)


def test_a_name_cannot_pose_as_a_mention(table):
    ghost = table.add("Ghost", hidden=True)
    table.add(f"\ufdd0{ghost}\ufdd1")
    assert "Ghost" not in " ".join(table.log[1:])
