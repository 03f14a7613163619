import pytest

from support.games import counts, deal, kept, seat


@pytest.fixture
def table(new_table):
    """Two players and two foes, who are dealt one card each."""
    table = new_table(["jokers"])
    table.add_player("Ada")
    table.add_player("Bo")
    seat(table, Orc=0, Rat=0)
    return table


@pytest.fixture
def any_time(table):
    table.set_rules({"jokers": {"choose": "any-time", "bonus": 2}})
    return table


@pytest.mark.parametrize("choose", ["at-deal", "any-time"])
@pytest.mark.parametrize(
    ("mod", "dealt", "keeps"),
    [
        (1, "KS joker-black", "joker-black"),
        (-2, "AS joker-black KS", "joker-black"),
        (1, "joker-black joker-red", "joker-red"),
        (-1, "joker-red joker-black", "joker-red"),
    ],
)
def test_a_joker_is_always_kept_and_red_over_black(new_table, choose, mod, dealt, keeps):
    table = new_table({"jokers": {"choose": choose}})
    seat(table, Ada=mod)
    deal(table, dealt)
    assert kept(table, "Ada") == keeps


@pytest.mark.parametrize(
    ("choice", "order"),
    [
        ("First", [("Ada", 12), ("Bo", 12), ("Orc", 9), ("Rat", 4)]),
        ("before Orc", [("Bo", 12), ("Ada", 9), ("Orc", 9), ("Rat", 4)]),
        ("Last", [("Bo", 12), ("Orc", 9), ("Rat", 4), ("Ada", 4)]),
    ],
)
def test_the_holder_picks_a_place_that_lasts_until_the_next_deal(table, choice, order):
    deal(table, "joker-black QS 9H 4D")
    ada = table.player("Ada")
    assert ada.choices == ["First", "before Orc", "before Rat", "Last"]
    ada.answer(choice)
    assert counts(ada) == order
    table.play_round()
    assert (counts(ada), table.view["prompts"]) == (order, [])


def test_the_round_waits_and_the_gm_can_answer_for_a_holder_who_is_away(table):
    deal(table, "joker-red QS 9H 4D")
    assert table.view["phase"] == "waiting"
    assert "waiting for the answer" in table.refused("next")
    assert table.player("Bo").view["prompts"] == []
    table.restart()
    table.answer("First")
    assert table.turn == "Ada"


@pytest.mark.parametrize(
    ("red", "offered", "black", "order"),
    [
        ("First", ["before Orc", "before Rat", "Last"], "before Orc", "Bo Ada Orc Rat"),
        ("Last", ["First", "before Rat", "before Bo"], "before Bo", "Orc Rat Ada Bo"),
        ("before Rat", ["First", "before Bo", "before Rat", "Last"], "First", "Ada Orc Bo Rat"),
    ],
)
def test_red_chooses_first_and_black_cannot_displace_it(table, red, offered, black, order):
    deal(table, "joker-black joker-red 9H 4D")
    ada = table.player("Ada")
    assert ada.view["prompts"] == []
    table.player("Bo").answer(red)
    assert ada.choices == offered
    ada.answer(black)
    assert table.play_round() == order.split()


@pytest.mark.parametrize(("red", "order"), [("First", ["Ada", "Bo"]), ("Last", ["Bo", "Ada"])])
def test_two_holders_with_nobody_else(new_table, red, order):
    table = new_table(["jokers"])
    seat(table, Ada=0, Bo=0)
    deal(table, "joker-red joker-black")
    table.answer(red)
    (only,) = table.choices
    table.answer(only)
    assert table.order == order


@pytest.mark.parametrize(
    ("end", "order"), [("First", "Orc Ada Bo Rat"), ("Last", "Bo Rat Ada Orc")]
)
def test_a_hidden_red_joker_stays_secret_and_keeps_its_place(table, end, order):
    table.do("edit", who="Orc", hidden=True)
    deal(table, "joker-black QS joker-red 4D")
    ada = table.player("Ada")
    table.answer(end)
    assert ada.choices == ["First", "before Rat", "Last"]
    ada.answer(end)
    assert table.order == order.split()
    assert "Red joker" not in str([ada.view, ada.log])


def test_choices_and_counts_come_only_from_those_in_sight(table):
    table.do("edit", who="Orc", hidden=True)
    deal(table, "joker-red 9H KS 4D")
    ada = table.player("Ada")
    assert ada.choices == ["First", "before Rat", "Last"]
    ada.answer("First")
    assert counts(table) == [("Ada", 9), ("Orc", 13), ("Bo", 9), ("Rat", 4)]


@pytest.mark.parametrize(("end", "card"), [("First", "KS"), ("Last", "AC")])
def test_a_late_arrival_cannot_take_a_jokers_end(table, end, card):
    deal(table, "joker-red QS 9H 4D")
    table.answer(end)
    table.stack(card)
    table.add("Wolf")
    table.play_round()
    assert table.order[0 if end == "First" else -1] == "Ada"


def test_a_late_arrival_with_a_joker_picks_from_what_is_left(table):
    deal(table, "KS QS 9H 4D")
    table.do("next")
    table.stack("joker-red")
    table.add("Wolf")
    assert (table.turn, table.choices) == ("Bo", ["before Orc", "before Rat", "Last"])
    table.do("next")
    assert table.turn is None
    table.answer("before Orc")
    assert table.play_round() == ["Wolf", "Orc", "Rat"]


def test_a_late_red_joker_does_not_undo_blacks_turn(table):
    deal(table, "joker-black QS 9H 4D")
    table.answer("First")
    table.stack("joker-red")
    table.add("Wolf")
    table.answer("before Bo")
    assert table.play_round() == ["Ada", "Wolf", "Bo", "Orc", "Rat"]


def test_a_late_holder_cannot_tell_that_someone_hidden_has_acted(table):
    table.do("edit", who="Orc", hidden=True)
    deal(table, "QS 9H KS 4D")
    table.stack("joker-red")
    cy = table.add_player("Cy")
    assert cy.choices == ["First", "before Bo", "before Rat", "Last"]
    cy.answer("First")
    assert table.play_round() == ["Orc", "Cy", "Ada", "Bo", "Rat"]


@pytest.mark.parametrize("fate", [("remove", {}), ("edit", {"defeated": True})])
def test_the_round_goes_on_if_the_holder_falls_before_choosing(table, fate):
    deal(table, "joker-red QS 9H 4D")
    table.do(fate[0], who="Ada", **fate[1])
    assert (table.turn, table.view["prompts"]) == ("Bo", [])


def test_a_groups_joker_is_put_to_its_player(new_table):
    table = new_table(["jokers"])
    table.add("Hound", group="Hunters")
    ada = table.add_player("Ada", group="Hunters")
    seat(table, Orc=0)
    deal(table, "joker-red 9H")
    ada.answer("Last")
    assert table.order == ["Orc", "Hunters"]


def test_a_real_joker_can_be_typed_in(table):
    deal(table, "KS QS 9H 4D")
    table.do("card-initiative.set", who="Rat", card="Red joker")
    table.answer("First")
    assert table.play_round() == ["Rat", "Ada", "Bo", "Orc"]


def test_with_any_time_the_holder_steps_in_when_they_like(any_time):
    deal(any_time, "joker-red QS 9H 4D")
    ada = any_time.player("Ada")
    assert ada.widget("jokers.bonus", on="Ada") == "+2"
    assert ada.widget("jokers.bonus", on="Bo") is None
    any_time.do("next")
    assert ada.choices == ["Now", "before Rat", "Last"]
    ada.answer("Now")
    assert counts(ada) == [("Bo", 12), ("Ada", 9), ("Orc", 9), ("Rat", 4)]
    assert any_time.play_round() == ["Ada", "Orc", "Rat"]


def test_with_any_time_silent_holders_act_last(any_time):
    deal(any_time, "joker-black joker-red 9H AC")
    assert len(any_time.view["prompts"]) == 2
    assert any_time.play_round() == ["Orc", "Rat", "Bo", "Ada"]


def test_switching_jokers_off_deals_the_holder_a_card(table):
    deal(table, "joker-red QS 9H 4D")
    table.stack("5C")
    table.set_rules(["card-initiative"])
    assert table.play_round() == ["Bo", "Orc", "Ada", "Rat"]
    table.set_rules(["jokers"])
    table.stack("joker-red")
    table.add("Wolf")
    assert kept(table, "Wolf") == "joker-red"
