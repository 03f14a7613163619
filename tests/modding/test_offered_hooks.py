"""A scene for each hook that a built-in rule offers, with an outside rule that uses it."""

import pytest

from tablerules import Refused, Rule, hook
from tablerules_plugins.card_initiative import Card


@pytest.fixture
def table_with(new_table):
    """Make a table of Ada and an orc, with a rule that needs another and has these hooks."""

    def make(needed, *beside, **hooks):
        members = {"needs": (needed,)} | {name: hook(each) for name, each in hooks.items()}
        table = new_table(["mine", *beside], plugins={"mine": type("Mine", (Rule,), members)})
        table.add("Ada", side="party")
        table.add("Orc")
        return table

    return make


def refuse(self):
    raise Refused("Not now.")


def test_build_deck_adds_a_card_that_can_be_dealt(table_with):
    star = Card("star", "Star", 20, 0)
    table = table_with("card-initiative", build_deck=lambda self, deck: deck.append(star))
    table.stack("KS", "star")

    table.do("start")

    assert table.order == ["Orc", "Ada"]


def test_size_hand_deals_more_cards(table_with):
    table = table_with("card-initiative", size_hand=lambda self, deal: setattr(deal, "size", 3))

    table.do("start")

    assert len(table.widget("card-initiative.hand", on="Ada")) == 3


def test_keep_cards_gives_a_slot_for_each_card_kept(table_with):
    table = table_with(
        "card-initiative", keep_cards=lambda self, deal: deal.kept.append(deal.draw())
    )
    table.stack("KS", "2S", "9S", "8S")

    table.do("start")

    assert table.order == ["Ada", "Orc", "Orc", "Ada"]


def test_keeps_discards_deals_through_the_deck_without_a_repeat(table_with):
    table = table_with(
        "card-initiative", renews_order=lambda self: True, keeps_discards=lambda self: True
    )
    table.do("start")
    dealt = set()

    for _ in range(26):
        dealt |= {slot["label"] for slot in table.view["order"]}
        table.play_round()

    assert len(dealt) == 52


def test_build_critical_decides_what_is_rolled(table_with):
    table = table_with("dice", build_critical=lambda self, damage: damage.weapon.maximised())

    assert table.do("dice.damage", weapon="2d6", critical=True)["total"] == 12


def test_drama_card_played_can_leave_the_card_in_the_hand(table_with):
    table = table_with("drama-cards", drama_card_played=refuse)
    hand = table.widget("drama-cards.hand", on="Ada")

    assert table.refused("drama-cards.play", who="Ada", card=hand[0]["id"]) == "Not now."
    assert table.widget("drama-cards.hand", on="Ada") == hand


def test_wait_started_can_forbid_waiting(table_with):
    table = table_with("hold", wait_started=refuse)
    table.do("start")

    assert table.refused("hold.wait", who="Ada") == "Not now."


def test_wait_ended_tells_acting_from_lapsing(table_with):
    table = table_with("hold", wait_ended=lambda self, slot: self.table.log(f"Acts: {bool(slot)}"))
    table.do("start")
    table.do("hold.wait", who="Ada")
    table.do("hold.act", who="Ada")
    table.play_round()
    table.do("hold.wait", who="Ada")
    table.play_round()

    assert [line for line in table.log if "Acts:" in line] == ["Acts: True", "Acts: False"]
