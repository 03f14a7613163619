"""Combatants go from Foundry to the companion, and nothing comes round again."""

import pytest

from support.foundry import actor, new_table, row
from support.server import eventually

ABILITIES = {"dex": {"mod": 3, "total": 16}, "int": {"mod": 1}, "wis": {"mod": -1}}
MODIFIERS = {"dex_mod": 3, "int_mod": 1, "wis_mod": -1}


def a_class(name, **system):
    return {"type": "class", "name": name, "system": system}


@pytest.mark.parametrize(
    ("system", "data", "items", "stats"),
    [
        (
            "dnd5e",
            {"attributes": {"init": {"mod": 3, "total": 8}, "movement": {"walk": 35}}},
            [a_class("Schurke", identifier="rogue", levels=2), a_class("Fighter", levels=3)],
            {"initiative_mod": 8, "speed": 35, "classes": {"rogue": 2, "fighter": 3}},
        ),
        (
            "pf1",
            {
                "attributes": {"init": {"total": 7}, "bab": {"total": 11}},
                "details": {"level": {"value": 11}},
            },
            [a_class("Monk (Unchained)", level=11), a_class("Dragon", level=2, subType="racial")],
            {"initiative_mod": 7, "attacks": 3, "level": 11, "dex": 16, "classes": {"monk": 11}},
        ),
        (
            "pf2e",
            {"initiative": {"totalModifier": 9}, "movement": {"speeds": {"land": {"value": 25}}}},
            [a_class("Ranger", slug="ranger")],
            {"initiative_mod": 9, "speed": 25, "classes": {"ranger": None}},
        ),
    ],
)
def test_a_character_arrives_with_live_stats(world, system, data, items, stats):
    ada = actor("Ada", owner="ada", system={"abilities": ABILITIES, **data}, items=items)
    here = world(["card-initiative"], system=system, actors=[ada])
    here.connected_gm()
    assert here.named("Ada")["stats"] == MODIFIERS | stats


def test_another_system_is_read_by_the_gms_paths_and_a_bad_stat_keeps_nobody_out(world):
    actors = [actor("Orc", system={"wits": "4"}), actor("Wolf", system={"wits": 900})]
    here = world(["card-initiative"], system="homebrew", actors=actors)
    gm = here.connected_gm()
    gm.run("game.settings.set('tablerules', 'statPaths', 'initiative_mod = system.wits')")
    gm.encounter("Orc", "Wolf")
    assert here.named("Orc")["stats"] == {"initiative_mod": 4}
    assert here.named("Wolf")["stats"] == {}
    gm.sees("#notifications", "Wolf: initiative_mod")


def test_changes_cross_once_in_each_direction(world):
    here = world(["card-initiative"])
    gm = here.connected_gm()
    gm.run("game.settings.set('tablerules', 'groupCopies', true)")
    gm.encounter("Ada", "Bo", "Goblin 1", "Goblin 2", row("Orc", hidden=True))
    gm.press("startCombat")
    assert here.named("Goblin 2")["group"] == "Goblin"
    assert here.named("Orc")["hidden"]

    rev = here.table.view["rev"]
    gm.run("game.actors.get('Ada').update({system: {attributes: {init: {total: 5}}}})")
    gm.settle()
    assert here.named("Ada")["stats"]["initiative_mod"] == 5
    here.table.do("edit", who="Orc", hidden=False, defeated=True, stats={"initiative_mod": 2})
    gm.until("game.combat.combatants.get('Orc').defeated")
    gm.settle()
    assert not gm.run("game.combat.combatants.get('Orc').hidden")
    assert here.named("Orc")["stats"]["initiative_mod"] == 2
    assert here.table.view["rev"] == rev + 2

    here.table.do("undo")
    gm.until("game.combat.combatants.get('Orc').hidden")
    gm.settle()
    assert here.table.view["can_redo"]


def test_what_the_gm_sets_at_the_companion_outlasts_start_and_previous(world):
    here = world(["card-initiative"])
    gm = here.connected_gm()
    gm.encounter("Ada", "Bo", "Orc")
    gm.settle()
    here.table.do("edit", who="Orc", group="Raiders", stats={"initiative_mod": 2})
    for button in ("startCombat", "nextTurn", "previousTurn"):
        gm.press(button)
    orc = here.named("Orc")
    assert (orc["group"], orc["stats"]["initiative_mod"]) == ("Raiders", 2)


def test_characters_keep_their_cards_between_fights_and_sit_out_those_they_miss(world, companion):
    table = new_table(companion, ["interrupts", "drama-cards"])
    table.do("add", name="Ada", side="party", stats={"level": 3})
    here = world(table=table)
    gm = here.connected_gm()
    gm.encounter("Orc", "Ada", "Bo")
    gm.press("startCombat")
    table.do("jump", who="Orc")
    table.do("interrupts.play", who="Ada")
    ada = here.named("Ada")
    assert ada["widgets"]["interrupts.left"]["value"] == 4

    gm.press("delete")
    assert table.view["phase"] == "idle"
    assert [who["name"] for who in table.view["combatants"]] == ["Ada", "Bo"]
    gm.encounter("Wolf", row("Ada", _id="anotherRow"))
    gm.press("startCombat")
    assert [slot["name"] for slot in table.view["order"]] == ["Ada", "Wolf"]
    again = here.named("Ada")["widgets"]
    assert again["interrupts.left"]["value"] == 4
    assert again["drama-cards.hand"]["value"] == ada["widgets"]["drama-cards.hand"]["value"]

    gm.press("delete")
    eventually(lambda: not here.named("Bo")["defeated"])


def test_an_encounter_prepared_on_another_scene_is_not_shown_until_it_begins(world):
    here = world()
    gm = here.connected_gm()
    gm.settle()
    for command in ("start", "end"):
        here.table.do(command)
    gm.settle()
    gm.encounter("Orc", scene={"active": False})
    gm.settle()
    assert [who["name"] for who in here.table.view["combatants"]] == ["Ada", "Bo"]
    gm.press("startCombat")
    assert gm.starts == ["Orc"]
