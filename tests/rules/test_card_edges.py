import pytest

from support.games import deal, hand, kept


@pytest.fixture
def table(new_table):
    return new_table("savage-worlds")


@pytest.mark.parametrize(
    ("edges", "dealt", "keeps"),
    [
        ("", "3C", "3C"),
        ("level_headed", "3C 9H", "9H"),
        ("level_headed", "KS AC", "AC"),
        ("improved_level_headed", "3C QD 9H", "QD"),
        ("level_headed improved_level_headed", "3C QD 9H", "QD"),
        ("quick", "6C", "6C"),
        ("quick", "5S 2C 6D", "6D"),
        ("quick", "5S joker-black", "joker-black"),
        ("quick", "joker-black", "joker-black"),
        ("level_headed quick", "3C 9H", "9H"),
        ("level_headed quick", "3C 4H 5D 6C", "6C"),
        ("level_headed quick", "3C joker-red", "joker-red"),
        ("hesitant", "KS 4D", "4D"),
        ("hesitant", "4D joker-black", "joker-black"),
        ("hesitant level_headed", "KS 4D", "4D"),
    ],
)
def test_what_each_edge_is_dealt_and_keeps(table, edges, dealt, keeps):
    table.add("Ada", initiative_mod=3, **dict.fromkeys(edges.split(), True))
    deal(table, dealt)
    assert (hand(table, "Ada"), kept(table, "Ada")) == (dealt.split(), keeps)


def test_quick_stops_when_the_deck_has_nothing_better(new_table):
    table = new_table({"card-initiative": {"deck": [1, 2, 3]}, "card-edges": {"quick": 9}})
    table.add("Ada", quick=True)
    table.do("start")
    assert sorted(hand(table, "Ada")) == ["1", "2", "3"]


def test_a_group_has_any_members_edge_and_only_a_flaw_that_all_share(table):
    table.add("Boss", group="Gang", level_headed=True)
    table.add("Thug", group="Gang", hesitant=True)
    deal(table, "4D KS")
    assert kept(table, "Thug") == "KS"


def test_a_level_head_can_choose_their_other_card(table):
    ada = table.add_player("Ada", level_headed=True)
    bo = table.add_player("Bo", hesitant=True)
    deal(table, "KS 4D 9H QH")
    assert "cannot act on Q♥" in bo.refused("card-edges.choose", card="QH")
    assert "cannot act on A♠" in ada.refused("card-edges.choose", card="AS")
    button = ada.widget("card-edges.choose-4D", on="Ada")
    ada.do(button["do"], **button["args"])
    assert table.play_round() == ["Bo", "Ada"]


def test_it_is_too_late_to_choose_after_acting(table):
    ada = table.add_player("Ada", level_headed=True)
    table.add("Orc")
    deal(table, "KS 4D 9H")
    ada.do("next")
    assert ada.widget("card-edges.choose-4D", on="Ada") is None
    assert "too late" in ada.refused("card-edges.choose", card="4D")


def test_someone_on_hold_keeps_it_and_is_dealt_no_card(table):
    ada = table.add_player("Ada")
    table.add("Orc")
    deal(table, "KS 9H 8H 7H 6H")
    ada.do("hold.wait")
    table.do("next")
    assert (table.order, kept(table, "Ada")) == (["Orc"], None)
    ada.do("hold.act")
    assert table.play_round() == ["Ada", "Orc"]
    assert kept(table, "Ada") == "7H"


def test_a_hold_that_lapses_is_dealt_the_turn_that_ends_it(new_table):
    table = new_table(["card-edges", "hold", "reshuffle"])
    ada = table.add_player("Ada")
    deal(table, "KS 9H")
    ada.do("hold.wait")
    assert kept(table, "Ada") == "9H"


def test_someone_dealt_no_card_on_hold_is_dealt_in_again_without_a_reshuffle(new_table):
    rules = {"card-edges": None, "hold": {"lapses": False}}
    table = new_table(rules | {"reshuffle": None})
    for name, card in {"Ada": "KS", "Orc": "2C"}.items():
        table.add(name)
        table.do("card-initiative.set", who=name, card=card)
    table.do("start")
    table.do("hold.wait", who="Ada")
    table.play_round()
    table.set_rules(rules)
    table.do("hold.act", who="Ada")
    table.play_round()
    assert sorted(table.play_round()) == ["Ada", "Orc"]
