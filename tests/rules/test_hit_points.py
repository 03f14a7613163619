import json

import pytest


@pytest.fixture
def table(new_table):
    table = new_table(["hit-points"])
    table.add("Troll", hp=84)
    return table


def hp(seat, name):
    return seat.widget("hit-points.hp", on=name)


def test_damage_and_healing_stay_between_zero_and_the_maximum(table):
    ada = table.add_player("Ada", hp=20)
    ada.do("hit-points.damage", amount=50)
    assert hp(ada, "Ada") == 0
    ada.do("hit-points.heal", amount=3)
    assert hp(table.watcher(), "Ada") == 3
    ada.do("hit-points.heal", amount=99)
    assert ada.log[-1] == "Ada heals 99 (20/20)"


def test_below_zero_must_be_healed_from_there(new_table):
    table = new_table({"hit-points": {"below_zero": True}})
    table.add("Orc", hp=6)
    table.do("hit-points.damage", who="Orc", amount=10)
    table.do("hit-points.heal", who="Orc", amount=3)
    assert (hp(table, "Orc"), table.combatant("Orc")["defeated"]) == (-1, True)


def test_temporary_points_go_first_and_do_not_stack(table):
    for amount in (3, 5):
        table.do("hit-points.temporary", who="Troll", amount=amount)
    table.do("hit-points.damage", who="Troll", amount=2)
    assert (hp(table, "Troll"), table.widget("hit-points.temporary", on="Troll")) == (84, 3)
    table.do("hit-points.damage", who="Troll", amount=7)
    assert (hp(table, "Troll"), table.widget("hit-points.temporary", on="Troll")) == (80, None)


@pytest.mark.parametrize(
    ("defeats", "out"), [("foes", ["Orc"]), ("everyone", ["Ada", "Orc"]), ("nobody", [])]
)
def test_who_is_defeated_at_zero_and_comes_back_when_healed(new_table, defeats, out):
    table = new_table({"hit-points": {"defeats": defeats}})
    table.add_player("Ada", hp=5)
    table.add("Orc", hp=5)
    for verb, expected in (("damage", out), ("heal", [])):
        for name in ("Ada", "Orc"):
            table.do(f"hit-points.{verb}", who=name, amount=5)
        assert [who["name"] for who in table.view["combatants"] if who["defeated"]] == expected


def test_healing_does_not_bring_back_a_foe_that_fled(table):
    table.do("hit-points.damage", who="Troll", amount=5)
    table.do("edit", who="Troll", defeated=True)
    table.do("hit-points.heal", who="Troll", amount=5)
    assert table.combatant("Troll")["defeated"]


def test_players_see_a_foes_health_only_as_a_word(table):
    ada = table.add_player("Ada")
    words = []
    for amount in (0, 41, 1, 42):
        table.do("hit-points.damage", who="Troll", amount=amount)
        words.append(ada.widget("hit-points.health", on="Troll"))
        assert not any(c.isdigit() for c in json.dumps(ada.combatant("Troll")["widgets"]))
    assert words == [None, "Hurt", "Bloodied", "Down"]
    assert ada.log[-3:] == ["Troll is hurt", "Troll is bloodied", "Troll is defeated"]
    assert "Troll takes 41 damage (43/84)" in table.log
    refusal = ada.refused("hit-points.damage", who="Troll", amount=1)
    assert refusal == "You can act only for your own character."


def test_reloading_the_party_heals_nobody(table):
    table.add_player("Ada", hp=20)
    table.do("hit-points.damage", who="Ada", amount=8)
    for most in (20, 26):
        table.do("add-many", combatants=[{"name": "Ada", "side": "party", "stats": {"hp": most}}])
        table.restart()
        assert hp(table, "Ada") == most - 8


def test_without_a_maximum_damage_is_added_up(table):
    table.add("Rat")
    for _ in range(2):
        table.do("hit-points.damage", who="Rat", amount=3)
    assert table.widget("hit-points.taken", on="Rat") == 6
    assert table.watcher().widget("hit-points.health", on="Rat") == "Hurt"


@pytest.mark.parametrize("verb", ["damage", "heal", "temporary"])
def test_a_lair_has_no_hit_points(table, verb):
    table.add("Lair", event=True, hp=10)
    assert table.combatant("Lair")["widgets"] == {}
    assert "no hit points" in table.refused(f"hit-points.{verb}", who="Lair", amount=1)


def test_six_goblins_in_two_groups_have_six_totals(table):
    for group in ("Left", "Right"):
        table.add("Goblin", number=3, group=group, hp=7)
    table.do("hit-points.damage", who="Goblin 5", amount=2)
    assert [hp(table, f"Goblin {n}") for n in range(1, 7)] == [7, 7, 7, 7, 5, 7]


def test_a_rest_heals_only_the_party(table):
    table.add_player("Ada", hp=20)
    for name in ("Ada", "Troll"):
        table.do("hit-points.damage", who=name, amount=8)
    table.do("hit-points.rest")
    assert (hp(table, "Ada"), hp(table, "Troll")) == (20, 76)


def test_a_negative_amount_is_refused(table):
    assert "from 0" in table.refused("hit-points.damage", who="Troll", amount=-3)
