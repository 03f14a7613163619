import pytest

from support.games import counts, deal, hand, kept


@pytest.fixture
def table(new_table):
    """A Year Zero fight, in which it is Ada's turn."""
    table = new_table("year-zero")
    table.add_player("Ada")
    table.add_player("Bo")
    table.add("Beast", initiative_cards=2)
    deal(table, "1 7 9 3")
    return table


def test_a_fast_monster_takes_a_turn_on_each_card_all_fight(table):
    assert counts(table) == [("Ada", 1), ("Beast", 3), ("Bo", 7), ("Beast", 9)]
    assert kept(table, "Beast") == ["3", "9"]
    assert table.play_round() == table.play_round()


def test_a_round_of_a_condition_covers_all_its_turns(table):
    table.do("conditions.add", who="Beast", name="Dazed", rounds=1)
    for _ in range(3):
        table.do("next")
    assert table.widget("conditions.has-dazed", on="Beast") == "Dazed, 1 round"
    table.do("next")
    assert table.widget("conditions.has-dazed", on="Beast") is None


def test_allies_swap_at_the_start_of_a_round(table):
    ada = table.player("Ada")
    assert "only with an ally" in ada.refused("card-initiative.swap", with_="Beast")
    ada.do("card-initiative.swap", with_="Bo")
    assert table.turn == "Bo"
    table.do("next")
    assert "too late" in ada.refused("card-initiative.swap", with_="Bo")
    assert table.play_round() == ["Beast", "Ada", "Beast"]


def test_an_eleventh_card_comes_from_a_second_deck(table):
    table.add("Rat", number=7)
    table.play_round()
    assert len(table.order) == 11


@pytest.mark.parametrize(("mod", "keeps"), [(1, ["KS", "9H"]), (-1, ["9H", "4D"])])
def test_a_modifier_still_adds_cards_to_choose_from(new_table, mod, keeps):
    table = new_table(["extra-cards"])
    table.add("Beast", initiative_cards=2, initiative_mod=mod)
    deal(table, "4D KS 9H")
    assert kept(table, "Beast") == keeps


@pytest.mark.parametrize("choose", ["at-deal", "any-time"])
def test_a_joker_moves_only_one_of_its_turns(new_table, choose):
    table = new_table({"extra-cards": {}, "jokers": {"choose": choose}})
    table.add("Beast", initiative_cards=2)
    table.add("Ada")
    table.add("Bo")
    deal(table, "joker-black joker-red 4D KS 9H")
    assert hand(table, "Beast") == ["joker-black", "joker-red", "4D"]
    assert table.choices[1:] == ["before Bo", "before Beast (4♦)", "Last"]
    table.answer("before Bo")
    assert counts(table) == [("Ada", 13), ("Beast", 9), ("Bo", 9), ("Beast", 4)]
