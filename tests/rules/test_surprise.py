import pytest

from support.timed import roll_call, timeline

SKIP = {"surprise": {"style": "skip-first-turn"}}


@pytest.fixture
def ambush(new_table):
    def make(rules=("surprise",)):
        table = new_table(rules)
        table.add("Ada", side="party", surprised=True, attacks=2, spd=3, dex=12)
        table.add("Orc", attacks=2, spd=2, dex=11)
        return table

    return make


def test_only_the_others_act_in_round_0_and_the_stat_is_then_cleared(ambush):
    table = ambush()
    table.do("start")
    assert table.view["round"] == 0
    assert table.watcher().widget("surprise.surprised", on="Ada") == "Surprised"
    assert table.play_round() == ["Orc"]
    assert table.view["round"] == 1
    assert "surprised" not in table.combatant("Ada")["stats"]
    assert table.play_round() == ["Ada", "Orc"]


@pytest.mark.parametrize("surprised", [True, False])
def test_when_everyone_is_surprised_or_nobody_the_fight_opens_as_usual(ambush, surprised):
    table = ambush()
    table.add("Lair", event=True)
    for name in ("Ada", "Orc"):
        table.do("edit", who=name, stats={"surprised": surprised})
    table.do("start")
    assert table.view["round"] == 1
    assert table.play_round() == ["Ada", "Orc", "Lair"]
    assert not table.combatant("Ada")["stats"].get("surprised")


def test_skipping_the_first_turn_adds_no_round(ambush):
    table = ambush(SKIP)
    table.do("start")
    assert table.view["round"] == 1
    assert [table.play_round(), table.play_round()] == [["Orc"], ["Ada", "Orc"]]


def test_a_skipped_turn_takes_all_its_attacks_with_it(ambush):
    table = ambush({"rolled-initiative": True, "segmented-time": True, **SKIP})
    roll_call(table, Ada=20, Orc=12)
    assert timeline(table) == ["Orc 12", "Orc 2"]


def test_on_a_speed_chart_only_the_first_phase_is_skipped(ambush):
    table = ambush("hero-even")
    table.do("start")
    assert timeline(table) == ["Orc 4", "Ada 7", "Orc 10", "Ada 11", "Recovery 12 recovery"]


def test_the_alert_members_of_a_group_act_without_the_others(ambush):
    table = ambush()
    table.add("Guard", number=2, group="Guards")
    table.do("edit", who="Guard 1", stats={"surprised": True})
    table.do("start")
    assert table.play_round() == ["Orc", "Guard 2"]


def test_a_fight_that_ends_in_round_0_leaves_nobody_surprised(ambush):
    table = ambush()
    table.do("start")
    table.do("end")
    table.do("start")
    assert (table.view["round"], table.order) == (1, ["Ada", "Orc"])


def test_the_stat_set_in_mid_fight_waits_for_the_next_one(ambush):
    table = ambush()
    table.do("start")
    table.play_round()
    table.do("edit", who="Orc", stats={"surprised": True})
    assert table.play_round() == ["Ada", "Orc"]
    table.do("end")
    table.do("start")
    assert table.order == ["Ada"]


def test_switched_off_in_round_0_and_on_again_later_it_surprises_nobody(ambush):
    table = ambush()
    table.do("start")
    table.set_rules([])
    table.play_round()
    table.set_rules(["surprise"])
    assert table.play_round() == ["Ada", "Orc"]
    assert "surprised" not in table.combatant("Ada")["stats"]
