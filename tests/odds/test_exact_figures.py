"""The play-test against figures that can be worked out on paper."""

from math import comb

import pytest

from support.odds import agrees, figures, foe, hero, play
from tablerules.loading.shipped import shipped_rulesets
from tablerules.testing import TestTable

CARDS = ["card-initiative"]


@pytest.mark.parametrize(("modifier", "exact"), [(4, 5 / 6), (2, 3 / 4), (-2, 1 / 4), (-1, 1 / 3)])
def test_a_hand_of_cards_goes_before_a_single_card_as_often_as_it_should(modifier, exact):
    report = play(CARDS, hero("Ada", initiative_mod=modifier), foe("Orc"), fights=1500)
    ada, orc = report.combatants
    assert agrees(ada.first, exact)
    assert agrees(ada.mean_place, 2 - exact)
    assert agrees(ada.places[1], 1 - exact)
    assert agrees(orc.versus[0].before, 1 - exact)
    assert agrees(report.sides[0].opens, exact)


def test_on_a_d20_a_plus_four_goes_first_seven_times_in_ten():
    report = play(["rolled-initiative"], hero("Ada", initiative_mod=4), foe("Orc"), fights=1500)
    assert agrees(report.combatants[0].first, 0.7)


def test_a_minus_four_draws_far_more_jokers_than_a_plus_nothing():
    report = play("pathfinder-cards", hero("Dov", initiative_mod=-4), foe("Orc"), fights=3000)
    jokers = figures(report, "joker")
    assert agrees(jokers["Dov"], 1 - comb(52, 5) / comb(54, 5))
    assert agrees(jokers["Orc"], 2 / 54)


def test_a_jokers_holder_takes_first_place_and_the_report_says_so():
    # One card and two jokers: a hand of three always holds one.
    rules = {"card-initiative": {"deck": ["1"]}, "jokers": {}}
    report = play(rules, hero("Dov", initiative_mod=-2), fights=20)
    assert report.combatants[0].first.value == 1
    assert any("jokers" in note and "“First”" in note for note in report.assumed)


def test_only_a_reshuffle_lets_a_monster_act_twice_before_a_hero():
    pair = hero("Ada"), foe("Orc")
    kept = play(CARDS, *pair, rounds=2).combatants[1]
    reshuffled = play([*CARDS, "reshuffle"], *pair, rounds=2, fights=1500).combatants[1]
    assert (kept.versus[0].twice_before.value, kept.longest_wait, kept.worst_wait) == (0, (1, 0), 1)
    assert agrees(reshuffled.versus[0].twice_before, 1 / 4)
    assert agrees(reshuffled.longest_wait, 1)
    assert reshuffled.worst_wait == 2


@pytest.mark.parametrize(("number", "share"), [(10, 0), (11, 1)])
def test_the_deck_runs_out_with_eleven_hands_of_five(number, share):
    report = play(CARDS, foe("Elf", number=number, initiative_mod=4), fights=20)
    assert [figure.value for figure in figures(report, "runs out").values()] == [share]


def test_an_initiative_deck_makes_every_place_equally_likely():
    party = hero("Ada", initiative_mod=9), foe("Orc"), foe("Rat", number=3, group="Rats")
    ada, _, *rats = play(["initiative-deck"], *party, fights=1000, rounds=2).combatants
    assert all(agrees(share, 1 / 3) for share in [*ada.places, *rats[0].places])
    assert rats[0].first == rats[2].first


def test_phases_are_counted_as_the_table_plays_them():
    speeds = {"Flash": 6, "Slug": 2}
    table = TestTable("hero-even")
    for name, spd in speeds.items():
        table.add(name, spd=spd)
    table.do("start")
    played = table.play_round()
    table.close()
    report = play("hero-even", *(foe(n, spd=spd) for n, spd in speeds.items()), fights=20, rounds=2)
    flash, slug = report.combatants
    assert flash.slots_per_round == (played.count("Flash"), 0) == (6, 0)
    assert (flash.versus[0].twice_before.value, slug.versus[0].twice_before.value) == (1, 0)
    assert slug.slots_per_round == (2, 0)


def test_further_attacks_are_slots_but_not_turns():
    rules = ["rolled-initiative", "segmented-time"]
    report = play(rules, hero("Ada", attacks=2, initiative_mod=50), foe("Orc"), rounds=3, fights=40)
    ada = report.combatants[0]
    assert (ada.slots_per_round.value, ada.versus[0].twice_before.value) == (2, 0)


def test_every_fight_opens_with_the_same_surprise():
    rules = ["rolled-initiative", "surprise"]
    report = play(rules, hero("Ada", initiative_mod=30, surprised=True), foe("Orc"), rounds=2)
    assert [who.first.value for who in report.combatants] == [0, 1]
    assert report.combatants[0].slots_per_round.value == 0.5


def test_interrupt_cards_and_critical_damage_are_exact():
    ada = hero("Ada", dex=16, int=12, wis=10, classes="Rogue 5")
    report = play("drama-table", ada, foe("Orc"), fights=20)
    assert figures(report, "Interrupt")["Ada"] == (8, 0)
    critical = figures(report, "1d8+3")
    assert critical["19 This table"] == (1 / 8, 0)
    assert critical["19 Every die twice"] == (1 / 64, 0)


@pytest.mark.parametrize("name", shipped_rulesets())
def test_no_shipped_ruleset_favours_the_twin_who_is_listed_first(name):
    twins = [hero("Ada", spd=3), hero("Bea", spd=3), foe("Orc", spd=3), foe("Rat", spd=3)]
    ada, bea, orc, rat = play(name, *twins, fights=200, rounds=2).combatants
    for one, other in ((ada, bea), (orc, rat)):
        assert one.slots_per_round.value > 0
        gap = abs(one.mean_place.value - other.mean_place.value)
        assert gap <= 1.5 * (one.mean_place.margin + other.mean_place.margin)
