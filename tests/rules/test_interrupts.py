import pytest

from support.findings import findings_of
from tablerules.loading.problems import LoadError

LEFT, PLAY = "interrupts.left", "interrupts.play"
ROGUE = {"dex_mod": 3, "int_mod": 1, "wis_mod": 0, "classes": "Rogue 5"}


@pytest.fixture
def fight(new_table):
    """The Orc is announced, and Ada and Ben, with two cards each, come after it."""

    def start(*rules, orc=None, **options):
        table = new_table({"interrupts": options} | dict.fromkeys(rules))
        table.add("Orc", **orc or {})
        ada, ben = (table.add_player(name, interrupts=2) for name in ("Ada", "Ben"))
        table.stack("Orc", "Ada", "Ben")
        table.do("start")
        return table, ada, ben

    return start


def is_lit(seat, name):
    return seat.combatant(name)["widgets"][PLAY]["enabled"]


@pytest.mark.parametrize(
    ("dex", "int_", "wis", "classes", "cards"),
    [
        (3, 1, 0, "Rogue 5", 8),
        (2, 0, 1, "Fighter 3 / Rogue 2", 7),
        (-1, 0, 3, "Cleric 9", 1),
        (-2, -1, 0, "Paladin 1", 0),
        (0, 0, 0, "Unchained Monk 2", 1),
        (0, 0, 0, "Gunfighter 2", 0),
    ],
)
def test_cards_a_session(new_table, dex, int_, wis, classes, cards):
    table = new_table(["interrupts"])
    table.add_player("Ada", dex_mod=dex, int_mod=int_, wis_mod=wis, classes=classes)
    assert table.widget(LEFT, "Ada") == cards


def test_the_log_says_how_the_count_adds_up(new_table):
    ada = new_table(["interrupts"]).add_player("Ada", dex=16, int=12, wis=10, classes="Rogue 5")
    assert (
        ada.log[-1] == "Ada gets 8 interrupt cards a session: Int +1, Wis +0, Dex +3 × 2, Rogue +1"
    )


def test_a_missing_stat_is_named_and_counts_as_nothing(new_table):
    table = new_table(["interrupts"])
    table.add_player("Ada", dex=14, int=10)
    assert "Ada's sheet lacks `wis`, `classes`" in table.log[-1]
    assert table.widget(LEFT, "Ada") == 4


def test_the_formula_is_the_gms_to_change(new_table):
    table = new_table({"interrupts": {"abilities": {"Int": 3}, "class_bonus": {"Rogue": 4}}})
    table.add_player("Ada", **ROGUE)
    assert table.widget(LEFT, "Ada") == 7
    with pytest.raises(LoadError, match="did you mean `dex`"):
        new_table({"interrupts": {"abilities": {"dexx": 1}}})


def test_a_foe_has_none_unless_its_stat_says_so_and_the_stat_overrides_for_anyone(new_table):
    table = new_table(["interrupts"])
    table.add("Orc", **ROGUE)
    table.add("Dragon", interrupts=3)
    ada = table.add_player("Ada", interrupts=0, **ROGUE)
    assert [table.widget(LEFT, name) for name in ("Orc", "Dragon", "Ada")] == [None, 3, 0]
    assert ada.widget(LEFT, "Dragon") is None
    assert not any("Dragon gets" in line for line in ada.log)


@pytest.mark.parametrize("order", [(), ("initiative-deck",)])
def test_the_interrupter_acts_first_and_the_other_is_announced_again(fight, order):
    table, _, ben = fight(*order)
    assert ben.do(PLAY) == {"left": 1}
    assert (table.turn, table.view["phase"], table.log[-1]) == (
        "Ben",
        "announced",
        "Ben interrupts Orc",
    )
    ben.do("next")
    assert (table.turn, table.view["phase"]) == ("Orc", "announced")
    assert table.play_round() == ["Orc", "Ada"]
    assert sorted(table.play_round()) == ["Ada", "Ben", "Orc"]


def test_an_interrupter_can_be_interrupted(fight):
    table, ada, ben = fight()
    ada.do(PLAY)
    ben.do(PLAY, at=ben.view["turn"]["at"])
    assert table.play_round() == ["Ben", "Ada", "Orc"]


def test_the_interrupted_can_answer_with_a_card_of_their_own(fight):
    table, ada, _ = fight(orc={"interrupts": 1})
    ada.do(PLAY)
    table.do(PLAY, who="Orc")
    assert table.play_round() == ["Orc", "Ada", "Ben"]


def test_of_two_plays_at_one_announcement_the_first_wins(fight):
    table, ada, ben = fight()
    at = table.view["turn"]["at"]
    ada.do(PLAY, at=at)
    assert "moved on" in ben.refused(PLAY, at=at)
    ada.do("next")
    assert "moved on" in ben.refused(PLAY, at=at)
    assert table.widget(LEFT, "Ben") == 2


@pytest.mark.parametrize("turn", ["moved", "extra"])
def test_a_second_press_does_not_interrupt_oneself(fight, turn):
    _, ada, _ = fight(turn=turn)
    ada.do(PLAY)
    assert ada.refused(PLAY) == "It is already Ada's turn."


def test_a_play_after_the_turn_has_begun_is_too_late(fight):
    table, ada, _ = fight()
    table.do("begin")
    assert "has begun" in ada.refused(PLAY)


def test_other_refusals_say_why(fight):
    table, ada, _ = fight()
    table.do("interrupts.give", who="Ben", number=-5)
    assert table.refused(PLAY, who="Ben") == "Ben has no interrupt cards left this session."
    table.do("edit", who="Ada", defeated=True)
    assert ada.refused(PLAY) == "Ada is defeated."
    table.do("end")
    assert ada.refused(PLAY) == "There is no fight on."


def test_someone_who_has_acted_is_told_of_the_option(fight):
    table, ada, _ = fight()
    table.do("next")
    table.do("next")
    assert "`turn: extra`" in ada.refused(PLAY)


def test_an_extra_turn_leaves_their_own_to_come_and_ticks_nothing(fight):
    table, ada, _ = fight("conditions", turn="extra")
    table.do("conditions.add", who="Ada", name="Dodging", until="start")
    ada.do(PLAY)
    ada.do("next")
    assert table.widget("conditions.has-dodging", "Ada")
    assert table.play_round() == ["Orc", "Ada", "Ben"]


def test_a_member_leaves_their_groups_slot_for_one_round(new_table):
    table = new_table(["interrupts"])
    table.add("Ada")
    table.add("Goblin", number=3, group="Goblins", interrupts=1)
    table.do("start")
    table.do(PLAY, who="Goblin 2")
    assert [len(slot["actors"]) for slot in table.view["order"]] == [1, 1, 2]
    assert table.play_round() == ["Goblin 2", "Ada", "Goblins"]
    table.do("next")
    assert len(table.view["turn"]["actors"]) == 3
    assert "already" in table.refused(PLAY, who="Goblin 1")


@pytest.mark.parametrize("turn", ["moved", "extra"])
def test_the_surprised_cannot_interrupt(new_table, turn):
    table = new_table({"interrupts": {"turn": turn}, "surprise": None})
    table.add("Orc")
    ada = table.add_player("Ada", interrupts=1, surprised=True)
    table.do("start")
    assert not is_lit(ada, "Ada")
    assert ada.refused(PLAY) == "Ada cannot act this round."


def test_a_card_cannot_hurry_a_spell(new_table):
    table = new_table(["interrupts", "rolled-initiative", "segmented-time"])
    ada = table.add_player("Ada", interrupts=1)
    table.add("Orc")
    table.do("rolled-initiative.set", who="Ada", total=15)
    table.do("rolled-initiative.set", who="Orc", total=20)
    table.do("start")
    table.do("next")
    ada.do("segmented-time.cast", spell="Sleep", time="round")
    table.play_round()
    assert table.turn == "Orc"
    assert not is_lit(ada, "Ada")
    assert "cannot be hurried" in ada.refused(PLAY)


def test_a_played_card_is_gone_until_the_next_session(fight):
    table, ada, _ = fight()
    ada.do(PLAY)
    table.do("end")
    table.do("start")
    table.restart()
    table.set_rules([])
    table.set_rules(["interrupts"])
    table.do("edit", who="Ada", stats={"interrupts": 0})
    table.do("edit", who="Ada", stats={"interrupts": 2})
    assert table.widget(LEFT, "Ada") == 1
    table.do("new-session")
    assert table.widget(LEFT, "Ada") == 2


def test_undo_gives_the_card_and_the_turn_back(fight):
    table, ada, _ = fight()
    ada.do(PLAY)
    table.do("undo")
    assert (table.turn, table.widget(LEFT, "Ada")) == ("Orc", 2)


def test_only_the_gm_gives_cards_and_they_last_one_session(fight):
    table, ada, _ = fight()
    assert "cannot use" in ada.refused("interrupts.give", number=9)
    table.do("interrupts.give", who="Orc", number=2)
    table.do("edit", who="Orc", alias="Brute")
    assert table.widget(LEFT, "Orc") == 2
    table.do("new-session")
    assert table.widget(LEFT, "Orc") is None


def test_switched_on_in_mid_fight_it_counts_cards_and_pauses_at_the_next_turn(new_table):
    table = new_table()
    table.add("Orc")
    table.add_player("Ada", **ROGUE)
    table.do("start")
    table.set_rules(["interrupts"])
    table.do("next")
    assert (table.widget(LEFT, "Ada"), table.view["phase"]) == (8, "announced")


def test_the_window_is_off_unless_the_gm_sets_it(fight):
    assert "window" not in fight()[0].view["turn"]
    assert fight(window=5)[0].view["turn"]["window"] == 5


def test_the_button_is_lit_only_while_the_card_can_be_played(fight):
    table, ada, ben = fight()
    assert ada.combatant("Ada")["widgets"][PLAY]["prominent"]
    assert PLAY not in ben.combatant("Ada")["widgets"]
    lit = [is_lit(ada, "Ada")]
    for command in ("begin", "next", "next"):
        table.do(command)
        lit.append(is_lit(ada, "Ada"))
    assert lit == [True, False, False, False]


def test_a_hidden_announcement_lights_only_the_gms_button(fight):
    table, ada, _ = fight(orc={"hidden": True})
    assert (is_lit(table, "Ada"), is_lit(ada, "Ada")) == (True, False)
    while_announced = ada.refused(PLAY)
    table.do(PLAY, who="Ben")
    assert ada.log[-1] == "Ben interrupts"
    table.do("next")
    table.do("begin")
    assert ada.refused(PLAY) == while_announced


def test_a_pause_does_not_betray_a_hidden_holder(new_table):
    table = new_table(["interrupts"])
    ada = table.add_player("Ada", interrupts=0)
    table.do("start")
    assert ada.view["phase"] == "announced"


def test_a_play_test_lists_the_cards_and_says_that_none_is_played(fight):
    (finding,) = findings_of(fight()[0], "interrupts")
    assert [figure.value for figure in finding.figures] == [2, 2]
    assert "Nobody plays one" in finding.text
