import pytest

from support.games import deal, kept, play_rounds, seat

SHUFFLED = "The cards are gathered and shuffled"


def test_the_same_cards_can_be_dealt_again_next_round(new_table):
    table = new_table(["card-initiative", "reshuffle"])
    seat(table, Ada=0, Bo=0)
    deal(table, "KS 4D 4D KS")
    assert [table.play_round(), table.play_round()] == [["Ada", "Bo"], ["Bo", "Ada"]]


def test_rolled_initiative_is_rolled_again(new_table):
    table = new_table(["rolled-initiative", "reshuffle"])
    seat(table, Ada=0, Bo=0)
    table.stack_dice(15, 3, 3, 15)
    table.do("start")
    assert [table.play_round(), table.play_round()] == [["Ada", "Bo"], ["Bo", "Ada"]]


@pytest.mark.parametrize("order", ["initiative-deck", "token-bag", "popcorn"])
def test_an_order_that_renews_itself_is_unaffected(new_table, order):
    played = []
    for rules in ([order], [order, "reshuffle"]):
        table = new_table(rules)
        table.add("Orc", number=4)
        table.do("start")
        played.append(play_rounds(table, 4))
    assert played[0] == played[1]


@pytest.fixture
def after_joker(new_table):
    table = new_table({"reshuffle": {"when": "after-joker"}, "conditions": {}})
    seat(table, Ada=0, Bo=0)
    return table


def test_after_joker_deals_from_what_is_left(after_joker):
    cards = [f"{rank}{suit}" for rank in range(2, 7) for suit in "SH"]
    # A stacked card that is not in the pile cannot be drawn.
    deal(after_joker, " ".join([*cards, "2S"]))
    play_rounds(after_joker, 5)
    assert not {kept(after_joker, "Ada"), kept(after_joker, "Bo")} & set(cards)
    assert SHUFFLED not in after_joker.log


def test_the_round_after_a_joker_shuffles_deals_and_ticks_once(after_joker):
    after_joker.do("conditions.add", who="Bo", name="Dazed", rounds=3)
    deal(after_joker, "joker-red 4D 4D KS")
    play_rounds(after_joker, 1)
    log = after_joker.log
    assert log[log.index("Bo's turn") + 1 :] == [
        SHUFFLED,
        "Round 2",
        "Dealt to Ada: 4♦",
        "Dealt to Bo: K♠",
        "Bo's turn",
    ]
    assert after_joker.widget("conditions.has-dazed", on="Bo") == "Dazed, 2 rounds"


def test_a_joker_that_left_with_its_holder_still_causes_a_secret_shuffle(after_joker):
    after_joker.add("Ghost", hidden=True)
    deal(after_joker, "KS 4D joker-black")
    after_joker.do("card-initiative.redraw", who="Ghost")
    after_joker.do("remove", who="Ghost")
    play_rounds(after_joker, 1)
    assert SHUFFLED in after_joker.log
    assert SHUFFLED not in after_joker.watcher().log


def test_switching_it_off_keeps_the_order_in_play(new_table):
    table = new_table(["card-initiative", "reshuffle"])
    table.add("Orc", number=6)
    table.do("start")
    table.set_rules(["card-initiative"])
    assert table.play_round() == table.play_round()
