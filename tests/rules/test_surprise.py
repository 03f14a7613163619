import pytest

from support.drama import PLAY, deck_of
from support.timed import advance_to, roll_call, timeline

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


def test_the_stat_set_after_an_even_start_is_kept_for_starting_again(ambush):
    table = ambush()
    table.do("edit", who="Ada", stats={"surprised": False})
    table.do("start")
    table.do("edit", who="Ada", stats={"surprised": True})
    table.do("end")
    table.do("start")
    assert (table.view["round"], table.order) == (0, ["Orc"])


def may_interrupt(table):
    """Whether Ada may, on which her badge, her button and the command must agree."""
    ada = table.player("Ada")
    widgets = ada.combatant("Ada")["widgets"]
    lit = widgets["interrupts.play"]["enabled"]
    assert ("surprise.surprised" in widgets) != lit
    if lit:
        ada.do("interrupts.play")
        table.do("undo")
    else:
        assert "until their lost turn has gone by" in ada.refused("interrupts.play")
    return lit


@pytest.fixture
def jumpy(ambush):
    def make(*rules, turn="extra", options=None):
        table = ambush({**dict.fromkeys(rules, options), "interrupts": {"turn": turn}, **SKIP})
        table.do("edit", who="Ada", stats={"interrupts": 1})
        table.add("Rat", interrupts=1, spd=12, dex=5)
        return table

    return make


@pytest.mark.parametrize(("total", "lit"), [(25, [1, 1]), (15, [0, 1]), (5, [0, 0])])
def test_the_surprised_can_interrupt_once_their_lost_turn_has_gone_by(jumpy, total, lit):
    table = jumpy("rolled-initiative")
    roll_call(table, Orc=20, Ada=total, Rat=10)
    for name, expected in zip(["Orc", "Rat"], lit, strict=True):
        advance_to(table, name)
        assert may_interrupt(table) == expected


def test_someone_who_cuts_in_does_not_take_the_order_past_a_lost_turn(jumpy):
    table = jumpy("rolled-initiative", turn="moved")
    roll_call(table, Orc=20, Ada=15, Rat=10)
    table.do("interrupts.play", who="Rat")
    assert not may_interrupt(table)


def test_a_later_phase_cannot_be_taken_ahead_of_the_lost_one(jumpy):
    table = jumpy("speed-chart", turn="moved", options={"chart": "even"})
    table.do("start")
    advance_to(table, "Rat", 2)
    assert not may_interrupt(table)
    advance_to(table, "Rat", 3)
    assert may_interrupt(table)


def test_a_lost_turn_that_is_spread_out_lasts_until_its_last_attack(jumpy):
    table = jumpy("rolled-initiative", "segmented-time")
    roll_call(table, Ada=20, Orc=16, Rat=12)
    advance_to(table, "Rat")
    assert not may_interrupt(table)
    advance_to(table, "Orc", 6)
    assert may_interrupt(table)


def test_in_a_blind_draw_the_surprise_lasts_the_round(jumpy):
    table = jumpy("initiative-deck")
    table.stack("Ada", "Orc", "Rat")
    table.do("start")
    for _ in range(2):
        assert not may_interrupt(table)
        table.do("next")
    advance_to(table, "Orc")
    assert may_interrupt(table)


def test_a_drama_card_gives_the_surprised_no_turn(ambush):
    table = ambush(deck_of([{"title": "Rush", "effect": "extra-turn"}], "rolled-initiative") | SKIP)
    roll_call(table, Orc=20, Ada=5)
    assert "is surprised" in table.player("Ada").refused(PLAY, card="Rush")
