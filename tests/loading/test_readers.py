import json

import pytest

from support.files import catalog, read, refusal, stat_block, stats
from tablerules.loading.party import load_party
from tablerules.testing import TestTable


def actor(game, kind="character", dex=14, items=(), attributes=None, **top):
    abilities = {name: {"value": 10} for name in ("con", "int", "wis")} | {"dex": {"value": dex}}
    system = {"abilities": abilities, "attributes": {"hp": {"max": 9}, **(attributes or {})}}
    stated = {"systemId": game}
    return {"name": "X", "type": kind, "system": system, "items": items, "_stats": stated} | top


def item(kind, name="Thing", effects=(), **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": effects}


def effect(key, value, mode=2, **more):
    return {"transfer": True, "changes": [{"key": key, "mode": mode, "value": value}], **more}


def initiative(document):
    return stats(document)["X"]["initiative_mod"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("dnd5e-merric-barbarian.json", [("party", 2, 14, 5)]),
        ("dnd5e-goblin.json", [("foes", 2, 7, 0)]),
        ("dnd5e-2024-assassin.yml", [("foes", 10, 97, 0)]),
        ("pf1-blank-pc-2020.json", [("party", 0, None, 0)]),
        (
            "improved-initiative-sample-players.json",
            [("party", -1, 12, 1), ("party", -1, 11, 1), ("party", 3, 9, 8), ("party", 2, 8, 8)],
        ),
    ],
)
def test_real_exports_give_the_right_numbers(shared_samples, name, expected):
    entries = load_party(shared_samples / "public" / name, "party", catalog()).entries
    table = TestTable(["interrupts"])
    table.do("add-many", combatants=entries)
    cards = [table.widget("interrupts.left", entry["name"]) or 0 for entry in entries]
    table.close()
    numbers = [(e["side"], e["stats"]["initiative_mod"], e["stats"].get("hp")) for e in entries]
    assert [(*each, left) for each, left in zip(numbers, cards, strict=True)] == expected


def test_dnd5e_totals_are_worked_out_from_classes_and_race():
    def levels(name, die, **rolls):
        value = {level.strip("_"): roll for level, roll in rolls.items()}
        steps = [{"type": "HitPoints", "value": value}]
        return item("class", name, levels=len(value), hitDice=die, advancement=steps)

    items = [
        levels("Fighter", "d10", _1="max", _2="avg", _3=2),
        levels("Rogue", "d8", _1="avg", _2=8),
        item("race", movement={"walk": 25}),
    ]
    attributes = {"hp": {"max": None, "bonuses": {"level": "1"}}, "init": {"bonus": "@prof * 2"}}
    assert stats(actor("dnd5e", items=items, attributes=attributes))["X"] == {
        **{"dex": 14, "int": 10, "wis": 10, "classes": {"fighter": 3, "rogue": 2}},
        **{"initiative_mod": 2 + 6, "speed": 25, "hp": 10 + 6 + 2 + 5 + 8 + 5},
    }


def test_dnd5e_effects_count_once_and_only_while_they_are_in_use():
    bonus = effect("system.attributes.init.bonus", "+1")
    items = [
        item("equipment", "Boots", [effect("system.abilities.dex.value", "19", mode=4)]),
        item("equipment", "Packed", [bonus], equipped=False),
        item("equipment", "Unattuned", [bonus], attunement="required", attuned=False),
        item("feat", "Off", [bonus | {"disabled": True}]),
        item("feat", "Copied", [bonus]),
    ]
    copied = bonus | {"origin": "Actor.a.Item.Copied"}
    assert initiative(actor("dnd5e", items=items, effects=[copied])) == 4 + 1


@pytest.mark.parametrize(("rules", "expected"), [("2014", 7), ("2024", 4)])
def test_alert_follows_the_rules_of_the_class_and_says_so(rules, expected):
    classes = [item("class", "Bard", levels=1, source={"rules": rules})]
    bard = actor("dnd5e", items=classes, flags={"dnd5e": {"initiativeAlert": True}})
    assert initiative(bard) == expected
    assert f"under the {rules} rules" in read(bard).warnings[0]


@pytest.mark.parametrize("formula", ["1d4", "@scale.monk.die", "9**9**9", "1/0", "'a'*9", "max"])
def test_a_bonus_that_cannot_be_worked_out_is_named(formula):
    party = read(actor("dnd5e", attributes={"init": {"bonus": formula}}))
    assert party.entries[0]["stats"]["initiative_mod"] == 2
    assert f"`{formula}` cannot be worked out" in party.warnings[0]
    assert "sync live" in party.warnings[0]


def test_an_old_dnd5e_file_does_not_count_its_bonus_twice():
    old = actor("dnd5e", attributes={"init": {"value": 3, "bonus": 3, "total": 5}})
    old["data"] = old.pop("system")
    assert initiative(old) == 5


def test_a_pf1_goblin_gets_its_race_and_feat():
    items = [
        item("race", changes=[{"formula": "4", "subTarget": "dex", "modifier": "racial"}]),
        item("feat", changes=[["4", "misc", "init", "untyped"]]),
        item("buff", active=False, changes=[{"formula": "9", "target": "init"}]),
        item("class", "Warrior", level=1, subType="npc"),
        item("class", "Humanoid", level=1, subType="racial"),
    ]
    goblin = read(actor("pf1", "npc", dex=11, items=items))
    (entry,) = goblin.entries
    assert (entry["side"], entry["stats"]["dex"], entry["stats"]["initiative_mod"]) == (
        "foes",
        15,
        6,
    )
    assert entry["stats"]["classes"] == {"warrior": 1}
    assert "sync live" in goblin.warnings[0]


def test_a_pf1_compendium_file_leaves_out_its_defaults():
    feat = {"name": "Quick", "type": "feat", "data": {"changes": [["4", "", "init", "untyped"]]}}
    gnoll = {"name": "X", "type": "npc", "data": {"abilities": {}}, "items": [feat]}
    found = stats(gnoll)["X"]
    assert (found["dex"], found["initiative_mod"], found["speed"]) == (10, 4, 30)


def test_pf1_bonuses_of_one_kind_do_not_stack():
    changes = [{"formula": n, "target": "init", "type": "insight"} for n in "12"]
    assert initiative(actor("pf1", items=[item("feat", changes=changes)])) == 2 + 2


def test_an_actor_of_another_game_or_a_damaged_one_is_refused():
    assert "no installed reader knows" in refusal(actor("pf2e"))
    assert "the reader `dnd5e` cannot make sense of it" in refusal(actor("dnd5e", items=[7]))


@pytest.mark.parametrize("prefix", ["ImprovedInitiative.", ""])
def test_an_improved_initiative_export_gives_the_side_asked_for(prefix):
    block = stat_block("Old name", Type="Wood Elf Monk", Challenge="5", Player="player")
    saved = {
        "PersistentCharacters": ["a"],
        "PersistentCharacters.a": {"Name": "Ada", "StatBlock": block | {"InitiativeModifier": 5}},
        "Creatures.b": stat_block("Goblin", Challenge="1/4"),
        "Spells.c": {"Name": "Light"},
    }
    export = {prefix + key: json.dumps(value) if prefix else value for key, value in saved.items()}
    common = {"dex": 14, "int": 10, "wis": 8, "hp": 7, "speed": 30}
    ada = {"initiative_mod": 7, "classes": {"monk": None}, "level": 5}
    assert stats(export) == {"Ada": common | ada}
    assert "its creatures (1) were left out" in read(export).warnings[0]
    assert stats(export, side="foes") == {"Goblin": common | {"initiative_mod": 2}}


def test_a_saved_encounter_counts_its_creatures_and_keeps_them_hidden():
    goblin = {"StatBlock": stat_block("Goblin"), "Alias": ""}
    combatants = [goblin, goblin, goblin | {"Alias": "Boss", "Hidden": True}]
    entries = read({"Name": "Ambush", "Combatants": combatants}).entries
    found = [(entry["name"], entry["number"], entry["hidden"]) for entry in entries]
    assert found == [("Goblin", 2, False), ("Boss", 1, True)]
