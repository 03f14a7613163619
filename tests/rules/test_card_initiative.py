from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.games import counts, deal, hand, kept, seat, step
from tablerules import Refused
from tablerules.testing import TestTable
from tablerules_plugins.card_initiative import CardInitiative


@pytest.fixture
def table(new_table):
    return new_table(["card-initiative"])


@pytest.fixture
def fight(table):
    """Ada on a king, Bo on a 9 and Cy on a 4. It is Ada's turn."""
    seat(table, Ada=0, Bo=0, Cy=0)
    deal(table, "KS 9H 4D")
    return table


@pytest.mark.parametrize(
    ("mod", "dealt", "keeps", "count"),
    [
        (2, "4D KC AS", "KC", 13),
        (-2, "4D KC AS", "AS", 1),
        (-1, "7S 7C", "7C", 7),
        (1, "7C 7H", "7H", 7),
        (0, "10H", "10H", 10),
        (3, "2C 3C QD 5C", "QD", 12),
    ],
)
def test_the_modifier_sizes_the_hand_and_picks_the_card(table, mod, dealt, keeps, count):
    seat(table, Ada=mod)
    deal(table, dealt)
    watcher = table.watcher()
    assert (hand(watcher, "Ada"), kept(watcher, "Ada")) == (dealt.split(), keeps)
    assert counts(watcher) == [("Ada", count)]


@pytest.mark.parametrize(
    ("options", "cards", "order"),
    [
        ({}, "7C 7S 7D 7H", [("B", 7), ("D", 7), ("C", 7), ("A", 7)]),
        ({}, "AS 2C KC 9H", [("C", 13), ("D", 9), ("B", 2), ("A", 1)]),
        ({"aces": "high"}, "AC 2C KS 9H", [("A", 14), ("C", 13), ("D", 9), ("B", 2)]),
        ({"first": "lowest"}, "2C 2S KS AH", [("D", 1), ("B", 2), ("A", 2), ("C", 13)]),
        ({"suits": ["clubs", "spades"]}, "7S 7C 8S 6C", [("C", 8), ("B", 7), ("A", 7), ("D", 6)]),
        ({"ranks": [9, 10, "j"]}, "9S JC 10H JS", [("D", 11), ("B", 11), ("C", 10), ("A", 9)]),
        ({"ranks": ["K", "A"]}, "KS AC KH AS", [("D", 2), ("B", 2), ("A", 1), ("C", 1)]),
        ({"deck": [5, 10, 15, 20]}, "10 20 5 15", [("B", 20), ("D", 15), ("A", 10), ("C", 5)]),
        ({"deck": ["w", "x", "y", "z"]}, "x z w y", [("B", 4), ("D", 3), ("A", 2), ("C", 1)]),
    ],
)
def test_the_options_decide_the_order(new_table, options, cards, order):
    table = new_table({"card-initiative": options})
    seat(table, A=0, B=0, C=0, D=0)
    deal(table, cards)
    assert counts(table) == order


def test_deal_one_ignores_the_modifier(new_table):
    table = new_table({"card-initiative": {"deal": "one"}})
    seat(table, Ada=5, Bo=-3)
    deal(table, "4D 9H")
    assert (hand(table, "Ada"), hand(table, "Bo")) == (["4D"], ["9H"])


def test_with_lowest_first_a_good_modifier_keeps_the_lowest(new_table):
    table = new_table({"card-initiative": {"first": "lowest"}})
    seat(table, Ada=1)
    deal(table, "9H 4D")
    assert kept(table, "Ada") == "4D"


@pytest.mark.parametrize("options", [{"suits": []}, {"deck": ["Sun", "sun"]}, {"ranks": [2, 2]}])
def test_a_deck_with_no_cards_or_a_card_twice_is_refused(new_table, options):
    with pytest.raises(Exception, match="at least one, and none twice"):
        new_table({"card-initiative": options})


def test_a_group_uses_its_best_modifier_and_outlives_its_members(table):
    table.add("Chief", group="Orcs", initiative_mod=1)
    table.add("Grunt", group="Orcs", initiative_mod=-3)
    seat(table, Ada=0)
    deal(table, "2C JH KS")
    table.do("remove", who="Chief")
    assert counts(table) == [("Ada", 13), ("Grunt", 11)]
    assert "Dealt to Orcs: 2♣ J♥; kept J♥" in table.log


def test_the_deal_lasts_for_the_fight_and_no_longer(fight):
    assert [fight.play_round(), fight.play_round()] == [["Ada", "Bo", "Cy"]] * 2
    fight.do("end")
    assert kept(fight, "Ada") is None
    deal(fight, "4D 9H KS")
    assert fight.order == ["Cy", "Bo", "Ada"]


def test_eleven_at_plus_four_run_the_deck_out(table):
    table.add("Elf", number=11, initiative_mod=4)
    table.do("start")
    names = [f"Elf {n}" for n in range(1, 12)]
    assert {len(set(hand(table, name))) for name in names} == {5}
    assert len({kept(table, name) for name in names}) == 11
    assert "The deck ran out: 40 discarded cards are shuffled back" in table.log
    assert not any("another deck" in line for line in table.log)


def test_another_deck_is_added_only_when_kept_cards_leave_too_few(new_table):
    table = new_table({"card-initiative": {"deck": [1, 2, 3, 4]}})
    table.add("Elf", number=3, initiative_mod=1)
    table.do("start")
    assert not any("another deck" in line for line in table.log)
    table.add("Orc", initiative_mod=1)
    assert "Too few cards are left: another deck is shuffled in" in table.log
    assert len(set(hand(table, "Orc"))) == 2


def test_a_hand_is_never_bigger_than_the_deck(new_table):
    table = new_table({"card-initiative": {"deck": [1, 2, 3]}})
    seat(table, Ada=9)
    table.do("start")
    assert sorted(hand(table, "Ada")) == ["1", "2", "3"]


def test_two_hundred_combatants_each_get_one_place(table):
    table.add("Orc", number=200, initiative_mod=2)
    table.do("start")
    view = table.view
    cards = Counter(who["widgets"]["card-initiative.kept"]["value"] for who in view["combatants"])
    assert max(cards.values()) <= 4
    assert len({slot["name"] for slot in view["order"]}) == len(view["order"]) == 200
    ranks = [slot["count"] for slot in view["order"]]
    assert ranks == sorted(ranks, reverse=True)


@pytest.mark.parametrize(
    ("card", "rest", "when"),
    [("6C", ["Bo", "Wolf", "Cy"], "after Bo"), ("QC", ["Bo", "Cy"], "next round")],
)
def test_a_late_arrival_is_dealt_in_and_the_turn_goes_on(fight, card, rest, when):
    fight.do("next")
    fight.stack(card)
    fight.add("Wolf")
    assert fight.log.count("Bo's turn") == 1
    assert fight.log[-1] == f"Wolf will act {when}"
    assert fight.play_round() == rest
    assert "Wolf" in fight.order


def test_the_defeated_are_skipped_and_keep_their_card(fight):
    fight.do("edit", who="Bo", defeated=True)
    assert fight.play_round() == ["Ada", "Cy"]
    fight.do("edit", who="Bo", defeated=False)
    assert counts(fight) == [("Ada", 13), ("Bo", 9), ("Cy", 4)]


@pytest.mark.parametrize("written", ["10H", "10h", "10♥", "10 ♥️"])
def test_a_card_typed_in_before_the_fight_is_kept(table, written):
    seat(table, Ada=3, Bo=0)
    table.do("card-initiative.set", who="Ada", card=written)
    deal(table, "2C")
    assert counts(table) == [("Ada", 10), ("Bo", 2)]


def test_real_cards_typed_in_after_the_deal_decide_who_opens(new_table):
    table = new_table(["card-initiative", "conditions"])
    seat(table, Ada=0, Bo=0, Cy=0)
    table.do("conditions.add", who="Ada", name="Dazed", rounds=1)
    deal(table, "KS 9H 4D")
    for name, card in (("Ada", "2C"), ("Bo", "5C"), ("Cy", "JC")):
        table.do("card-initiative.set", who=name, card=card)
    assert table.widget("conditions.has-dazed", on="Ada") == "Dazed, 1 round"
    assert table.play_round() == ["Cy", "Bo", "Ada"]


def test_setting_a_card_in_mid_round_gives_and_takes_no_turn(fight):
    fight.do("next")
    fight.do("card-initiative.set", who="Ada", card="2C")
    fight.do("card-initiative.set", who="Cy", card="QC")
    assert [fight.play_round(), fight.play_round()] == [["Bo", "Cy"], ["Cy", "Bo", "Ada"]]


def test_whoever_was_dealt_a_real_cards_twin_draws_again(fight):
    fight.stack("2C")
    fight.do("card-initiative.set", who="Cy", card="9H")
    assert counts(fight) == [("Ada", 13), ("Cy", 9), ("Bo", 2)]


def test_a_card_cannot_be_typed_in_twice_unless_its_holder_left(table):
    seat(table, Ada=0, Bo=0)
    table.do("card-initiative.set", who="Ada", card="KS")
    assert table.refused("card-initiative.set", who="Bo", card="KS") == "Ada already holds K♠."
    table.do("remove", who="Ada")
    table.do("card-initiative.set", who="Bo", card="KS")
    assert kept(table, "Bo") == "KS"


def test_swapping_at_the_start_of_a_round_changes_who_opens(fight):
    fight.do("card-initiative.swap", who="Ada", with_="Cy")
    assert (kept(fight, "Ada"), kept(fight, "Cy")) == ("4D", "KS")
    assert fight.play_round() == ["Cy", "Bo", "Ada"]


def test_a_redraw_deals_a_whole_new_hand(fight):
    fight.do("edit", who="Cy", stats={"initiative_mod": 1})
    fight.stack("2C", "JC")
    fight.do("card-initiative.redraw", who="Cy")
    assert (hand(fight, "Cy"), fight.order) == (["2C", "JC"], ["Ada", "Cy", "Bo"])


def test_mistakes_are_explained(table):
    seat(table, Ada=0, Bo=0)
    assert "did you mean `10H`" in table.refused("card-initiative.set", who="Ada", card="10HH")
    assert "No card" in table.refused("card-initiative.swap", who="Ada", with_="Bo")
    assert "same card" in table.refused("card-initiative.swap", who="Ada", with_="Ada")
    assert "no fight" in table.refused("card-initiative.redraw", who="Ada")
    table.do("start")
    table.do("edit", who="Bo", defeated=True)
    assert "defeated" in table.refused("card-initiative.redraw", who="Bo")
    assert "cannot use" in table.player("Ada").refused("card-initiative.set", card="KS")


def test_undoing_the_deal_and_repeating_it_deals_the_same_cards(table):
    table.add("Orc", number=5, initiative_mod=2)
    table.do("start")
    dealt = table.view["combatants"]
    table.do("undo")
    table.restart()
    table.do("start")
    assert table.view["combatants"] == dealt


def test_players_learn_nothing_of_a_hidden_hand(table):
    table.add("Elf", initiative_mod=4)
    table.add("Ghost", number=11, hidden=True, initiative_mod=4)
    table.do("start")
    watcher = table.watcher()
    assert watcher.order == ["Elf"]
    assert not any("Ghost" in line or "deck" in line for line in watcher.log)


def test_switching_it_on_and_off_in_mid_round_gives_and_takes_no_turn(new_table):
    table = new_table([])
    for name in ("Ada", "Bo", "Cy", "Di"):
        table.add(name)
    table.do("start")
    table.do("next")
    table.stack("2C", "9H", "4D", "KS")
    table.set_rules(["card-initiative"])
    assert table.order == ["Ada", "Bo", "Di", "Cy"]
    table.set_rules([])
    assert table.play_round() == ["Bo", "Cy", "Di"]
    table.set_rules(["card-initiative"])
    assert kept(table, "Di") == "KS"


def test_changing_the_deck_in_mid_fight_keeps_the_cards_that_remain(table):
    seat(table, Ada=0, Bo=0, Cy=0)
    deal(table, "AS 9H 4D")
    table.stack("2S")
    table.set_rules({"card-initiative": {"aces": "high", "suits": ["spades", "hearts"]}})
    table.play_round()
    assert counts(table) == [("Ada", 14), ("Bo", 9), ("Cy", 2)]


NAMES = st.sampled_from(["A", "B", "C", "D", "E"])
MOVES = st.one_of(
    st.just(("step", {})),
    st.tuples(
        st.just("card-initiative.set"),
        st.fixed_dictionaries({"who": NAMES, "card": st.sampled_from(["1", "2", "joker-red"])}),
    ),
    st.tuples(
        st.just("card-initiative.swap"), st.fixed_dictionaries({"who": NAMES, "with": NAMES})
    ),
    st.tuples(
        st.sampled_from(["card-initiative.redraw", "remove"]), st.fixed_dictionaries({"who": NAMES})
    ),
    st.tuples(
        st.just("edit"),
        st.fixed_dictionaries(
            {"who": NAMES, "defeated": st.booleans(), "group": st.sampled_from([None, "G"])}
        ),
    ),
    st.sampled_from([("add", {"name": "Wolf"}), ("end", {}), ("start", {})]),
)


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.lists(MOVES, min_size=10, max_size=25), st.integers(0, 99))
def test_every_card_is_in_exactly_one_place(moves, seed):
    rules = {
        "card-initiative": {"deck": [1, 2, 3, 4, 5, 6]},
        "reshuffle": {"when": "after-joker"},
        "extra-cards": {},
    }
    table = TestTable(rules, seed=seed)
    seat(table, A=0, B=2, C=-2, D=1)
    table.add("E", initiative_cards=2)
    table.do("start")
    for command, args in moves:
        try:
            if command != "step":
                table.do(command, **args)
            elif table.view["turn"] or table.view["prompts"]:
                step(table)
        except Refused as refusal:
            assert refusal.code == "refused"  # noqa: PT017
        cards = table.live.views.book.table.need(CardInitiative)
        # The pile is whatever is not out, so a card out more often than it exists is in two places.
        assert not Counter(cards.state.out_of_pile()) - Counter([*cards.deck] * cards.state.decks)
        for slot in table.view["order"]:
            if not slot["done"] and slot["slot"] != (table.view["turn"] or {}).get("slot"):
                place = cards.table.place_of(cards.table[slot["actors"][0]])
                assert slot["label"] in [card.label for card in cards.kept_by(place)]
    table.close()


def openers(table, fights):
    opened = Counter()
    for _ in range(fights):
        table.do("start")
        opened[table.turn] += 1 / fights
        table.do("end")
    return opened


@pytest.mark.parametrize(("mod", "odds"), [(2, 3 / 4), (-2, 1 / 4), (-1, 1 / 3)])
def test_the_odds_of_going_before_a_plus_zero(table, mod, odds):
    seat(table, Ada=mod, Bo=0)
    assert openers(table, 800)["Ada"] == pytest.approx(odds, abs=0.05)


@pytest.mark.parametrize(("options", "mod"), [({}, 8), ({"deck": [1]}, 0)])
def test_roster_position_gives_no_edge_when_the_deck_runs_out(new_table, options, mod):
    table = new_table({"card-initiative": options})
    table.add("Elf", number=10, initiative_mod=mod)
    opened = openers(table, 300)
    assert sum(opened[f"Elf {n}"] for n in (7, 8, 9, 10)) == pytest.approx(0.4, abs=0.09)
