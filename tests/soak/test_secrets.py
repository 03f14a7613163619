"""Two games that differ, after the deal, only in a secret look the same to a player."""

from random import Random

import pytest

from support.playing import attempt, onward, rule_command
from tablerules.api.seats import Seat
from tablerules.server.app import create_app
from tablerules.server.openapi import describe_api

APP = create_app(rooms=None)
COMMON = ["interrupts", "drama-cards", "dice", "hold", "hit-points", "conditions"]
ORDERS = {
    "cards": ["card-initiative", "jokers"],
    "segmented cards": ["card-initiative", "segmented-time"],
    "dice": ["rolled-initiative"],
    "deck": ["initiative-deck"],
    "speed chart": ["speed-chart"],
    "bag": ["token-bag"],
    "popcorn": ["popcorn"],
    "sides": ["side-initiative"],
}
SHEET = {"dex": 14, "int": 12, "wis": 12, "classes": "Rogue 5", "speed": 30, "spd": 2, "hp": 30}


def its_name(table, which):
    table.do("edit", who="Spy", name=["Orcus", "Zed"][which])


def its_stats(table, which):
    table.do("edit", who="Spy", stats={"hp": [9, 90][which], "interrupts": [0, 3][which]})


def its_wounds(table, which):
    table.do("hit-points.damage", who="Spy", amount=[1, 29][which])


def its_card(table, which):
    table.do("card-initiative.set", who="Spy", card=["3S", "2D"][which])


def its_high_card(table, which):
    """It sets a segmented round's length, which shows only in a later attack, a move or a spell."""
    table.do("card-initiative.set", who="Spy", card=["KH", "QH"][which])


def another_hand(table, which):
    card = table.widget("drama-cards.hand", "Bo")[which]["id"]
    table.do("drama-cards.take", who="Bo", card=card)


def the_undrawn_order(table, which):
    left = [slot["name"] for slot in table.view["order"]]
    undrawn = [name for name in ("Ada", "Bo", "Orc", "Spy") if name not in left]
    table.stack(*(reversed(undrawn) if which else undrawn))
    table.do("initiative-deck.shuffle")


CASES = [
    *((order, secret) for order in ORDERS for secret in (its_name, its_stats, its_wounds)),
    ("cards", its_card),
    ("segmented cards", its_card),
    ("segmented cards", its_high_card),
    ("deck", another_hand),
    ("deck", the_undrawn_order),
]


def deal(new_table, order, secret, which):
    table = new_table([*ORDERS[order], *COMMON])
    ada = table.add_player("Ada", **SHEET)
    table.add_player("Bo", **SHEET)
    table.add("Orc", **SHEET)
    table.add("Spy", hidden=True, **SHEET)
    if "card-initiative" in ORDERS[order]:
        for name, card in {"Ada": "JS", "Bo": "10S", "Orc": "9S", "Spy": "4S"}.items():
            table.do("card-initiative.set", who=name, card=card)
    table.do("start")
    secret(table, which)
    return table, ada


def all_that_is_known(table, ada, random):
    """Everything that Ada can read, and the answer to everything that she can try."""
    view = ada.view
    known = [view, ada.log, describe_api(APP, table.live.views.book, Seat("player"))]
    tries = [rule_command(table, view, random, name) for name in table.live.views.book.commands]
    tries += [("next", {}), ("begin", {}), ("next", {"at": "x"})]
    for name in ("Orcus", "Zed", "Spy"):
        tries += [("hold.wait", {"who": name}), ("dice.roll", {"dice": "d20", "who": name})]
    for command, args in tries:
        answer = attempt(ada, command, args)
        known.append((command, repr(answer)))
        if isinstance(answer, dict):
            table.do("undo")
    return known


@pytest.mark.parametrize(("order", "secret"), CASES)
def test_a_player_cannot_tell_two_games_apart(new_table, order, secret):
    games = [deal(new_table, order, secret, which) for which in (0, 1)]
    assert games[0][0].live.snapshot != games[1][0].live.snapshot
    # The next draw rightly shows the undrawn order, and the next deal is another deal.
    for step in range(1 if secret is the_undrawn_order else 4):
        one, other = (all_that_is_known(table, ada, Random(step)) for table, ada in games)
        assert one == other
        for table, _ in games:
            command, args = onward(table.view, Random(step))
            table.do(command, **args)
