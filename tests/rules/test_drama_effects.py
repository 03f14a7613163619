"""What a Drama card does to the table, and the shipped deck."""

from collections import Counter
from itertools import combinations

import pytest
import yaml

from support.drama import PLAY, PLAYS, deck_of, held
from tablerules.loading.shipped import shipped_decks
from tablerules_plugins.drama_cards.effects import EFFECTS, read_effect
from tablerules_plugins.drama_cards.timing import TIMINGS

SHIPPED = [{"effect": ""} | card for card in yaml.safe_load(shipped_decks()["drama"].read_bytes())]


@pytest.fixture
def holding(new_table):
    """Ada, at level 5, holds the card X. The Orc is up, then Ben, then Ada."""

    def start(effect, *rules):
        table = new_table(deck_of([{"title": "X", "effect": effect}], *rules))
        table.add("Orc", hp=30)
        table.add("Ben", side="party", pc=False, hp=30)
        ada = table.add_player("Ada", level=5, hp=30, interrupts=0)
        table.do("start")
        return table, ada

    return start


@pytest.mark.parametrize(
    ("effect", "round_"),
    [
        ("act-now", ["Ada", "Orc", "Ben"]),
        ("act-next", ["Orc", "Ada", "Ben"]),
        ("extra-turn", ["Orc", "Ada", "Ben", "Ada"]),
    ],
)
def test_a_card_changes_the_order(holding, effect, round_):
    table, ada = holding(effect, "interrupts")
    ada.do(PLAY, card="x")
    assert table.play_round() == round_
    assert table.play_round() == ["Orc", "Ben", "Ada"]


def test_a_light_sleeper_and_one_ally_act_in_the_surprise_round(new_table):
    table = new_table(deck_of([{"title": "X", "effect": "alert; target: alert"}], "surprise"))
    table.add("Orc")
    ada = table.add_player("Ada", surprised=True)
    for ally in ("Ben", "Cy"):
        table.add(ally, side="party", pc=False, surprised=True)
    ada.do(PLAY, card="x", target="Ben")
    table.do("start")
    assert table.play_round() == ["Orc", "Ada", "Ben"]


def test_a_card_that_cannot_work_stays_in_the_hand_unless_the_gm_plays_it(holding):
    table, ada = holding("target: act-next")
    table.do("next")
    assert "no turn left" in ada.refused(PLAY, card="x", target="Orc")
    table.do(PLAY, who="Ada", card="x", target="Orc")
    assert table.log[-1] == "X: Orc has no turn left this round to take early."


def test_a_card_rolls_initiative_again(holding):
    table, ada = holding("redraw", "rolled-initiative")
    table.do("rolled-initiative.set", who="Ada", total=-5)
    table.stack_dice(17)
    ada.do(PLAY, card="x")
    assert [slot["count"] for slot in table.view["order"] if slot["name"] == "Ada"] == [17]


def test_a_card_draws_initiative_again(holding):
    table, ada = holding("redraw", "card-initiative")
    before = table.widget("card-initiative.kept", "Ada")
    ada.do(PLAY, card="x")
    assert table.widget("card-initiative.kept", "Ada") not in (None, before)


def test_a_card_gives_interrupts_cards_and_plays(new_table):
    cards = [{"title": title, "effect": "interrupts 2; draw 2; plays 1"} for title in "ABCDEF"]
    ada = new_table(deck_of(cards, "interrupts")).add_player("Ada", interrupts=1)
    ada.do(PLAY, card=held(ada, "Ada")[0])
    assert ada.widget("interrupts.left", "Ada") == 3
    assert (len(held(ada, "Ada")), ada.widget(PLAYS, "Ada")) == (5, 2)


@pytest.mark.parametrize(
    ("effect", "dice", "formula"),
    [
        ("advantage", "1d20+5", "2d20kh1 + 5"),
        ("advantage; advantage", "2d20kh1", "2d20kh1"),
        ("advantage; disadvantage", "1d20", "1d20"),
        ("advantage; disadvantage", "2d20kh1", "1d20"),
        ("disadvantage", "2d20kh1+5", "1d20 + 5"),
        ("bonus 1d4 + level", "1d20", "1d20 + 1d4 + 5"),
        ("penalty 1d8+1; advantage", "1d20", "2d20kh1 - 1d8 - 1"),
    ],
)
def test_a_card_changes_the_next_d20(holding, effect, dice, formula):
    _, ada = holding(effect, "dice")
    ada.do(PLAY, card="x")
    assert ada.do("dice.roll", dice=dice)["formula"] == formula
    assert ada.widget("dice.next", "Ada") is None


def test_a_card_heals_by_level_and_shows_its_roll(holding):
    table, ada = holding("heal 2d4+level", "hit-points")
    table.do("hit-points.damage", who="Ada", amount=20)
    table.stack_dice(1, 3)
    ada.do(PLAY, card="x")
    assert ada.widget("hit-points.hp", "Ada") == 19
    assert "X, for Ada: 2d4 (1, 3) + 5 = 9" in ada.log


def test_a_card_reaches_a_whole_side_but_not_the_hidden(holding):
    table, ada = holding("allies: temporary 3; foes: damage 4", "hit-points")
    table.add("Ghost", hidden=True, hp=30)
    table.do("hit-points.temporary", who="Ben", amount=8)
    ada.do(PLAY, card="x")
    assert [table.widget("hit-points.temporary", name) for name in ("Ada", "Ben")] == [3, 8]
    assert [table.widget("hit-points.hp", name) for name in ("Orc", "Ghost")] == [26, 30]


def test_a_card_adds_and_cures_conditions(holding):
    effect = "cure Prone, Charmed; condition On guard for 2 rounds; foes: condition Blind until end"
    table, ada = holding(effect, "conditions")
    table.do("conditions.add", who="Ada", name="Charmed")
    ada.do(PLAY, card="x")
    assert table.widget("conditions.has-charmed", "Ada") is None
    assert table.widget("conditions.has-on-guard", "Ada") == "On guard, 2 rounds"
    assert table.widget("conditions.has-blind", "Orc") == "Blind, until the end of Ada's turn"


def test_a_card_with_no_target_asks_for_one_and_play_goes_on(holding):
    table, ada = holding("target: damage 7", "hit-points")
    table.add("Ghost", hidden=True)
    ada.do(PLAY, card="x")
    table.do("next")
    assert (table.turn, ada.choices) == ("Ben", ["Orc", "Ben", "Ada", "Nobody here"])
    ada.answer("Orc")
    assert (table.widget("hit-points.hp", "Orc"), ada.view["prompts"]) == (23, [])


def test_with_its_rule_off_an_effect_is_left_to_the_players(holding):
    table, ada = holding("heal 1d4; target: advantage; redraw; target: condition Prone")
    ada.do(PLAY, card="x")
    assert (table.log[-1], ada.view["prompts"]) == ("Ada plays X (At any time): A benefit.", [])


def test_the_shipped_deck_is_large_and_varied():
    assert len(SHIPPED) >= 96
    assert len({card["title"] for card in SHIPPED}) == len(SHIPPED)
    assert min(Counter(card["tier"] for card in SHIPPED).values()) >= 24
    assert {card["timing"] for card in SHIPPED} == set(TIMINGS)
    assert {step.effect for card in SHIPPED for step in read_effect(card["effect"])} == set(EFFECTS)
    wordings = [set(card["text"].casefold().split()) for card in SHIPPED]
    assert max(len(a & b) / len(a | b) for a, b in combinations(wordings, 2)) < 0.6


def test_a_player_can_play_every_shipped_card_at_its_time(new_table):
    table = new_table("drama-table")
    for name in ("Orc", "Ogre"):
        table.add(name, hp=50)
    ada = table.add_player("Ada", level=5, hp=30)
    for card in held(ada, "Ada"):
        table.do("drama-cards.take", who="Ada", card=card)
    table.stack("Orc", "Ada", "Ogre")
    moments = {
        "any out-of-fight": "start",
        "in-fight other-turn announcement": "next",
        "own-turn": "end",
    }
    for timings, onward in moments.items():
        for card in (card for card in SHIPPED if card["timing"] in timings.split()):
            table.do("drama-cards.give", who="Ada", card=card["id"])
            ada.do(PLAY, card=card["id"], target="Ogre")
            assert card["id"] not in held(ada, "Ada")
            table.do("undo")
            table.do("undo")
        table.do(onward)


def test_a_restart_during_an_interrupt_keeps_the_deck_and_the_hands(new_table):
    table = new_table("drama-table")
    ada = table.add_player("Ada", level=5, interrupts=2)
    for name in "ABC":
        table.add(name)
    table.stack("B", "C", "A", "Ada")
    table.do("start")
    ada.do("drama-cards.pair", cards=held(ada, "Ada")[:2], effect="advantage")
    ada.do("interrupts.play")
    before = ada.view
    table.restart()
    assert ada.view == before
    assert table.play_round() == ["Ada", "B", "C", "A"]
