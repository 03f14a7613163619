from collections import Counter
from fractions import Fraction
from math import ceil, floor

import pytest

from support.timed import advance_to, counts, timeline
from tablerules.loading.problems import LoadError

ROWS = [
    (1, [7], [7]),
    (2, [6, 12], [4, 10]),
    (3, [4, 8, 12], [3, 7, 11]),
    (4, [3, 6, 9, 12], [2, 5, 8, 11]),
    (5, [3, 5, 8, 10, 12], [2, 4, 7, 9, 11]),
    (6, [2, 4, 6, 8, 10, 12], [2, 4, 6, 8, 10, 12]),
    *(
        (
            n,
            [ceil(Fraction(12 * k, n)) for k in range(1, n + 1)],
            [floor(12 * (k + Fraction(1, 2)) / n) + 1 for k in range(n)],
        )
        for n in range(7, 13)
    ),
]


@pytest.fixture
def duel(new_table):
    def make(rules=None, **options):
        table = new_table(rules or {"speed-chart": options})
        table.add("Brick", spd=2, dex=11)
        table.add("Flash", spd=3, dex=23)
        table.do("start")
        return table

    return make


@pytest.mark.parametrize(("spd", "standard", "even"), ROWS)
def test_each_speed_acts_in_the_segments_of_its_row(new_table, spd, standard, even):
    table = new_table({"speed-chart": {"opens_on": 1}})
    table.add("Hero", spd=spd)
    table.do("start")
    assert counts(table, "Hero") == standard
    table.do("end")
    table.set_rules({"speed-chart": {"chart": "even"}})
    table.do("start")
    assert counts(table, "Hero") == even


def test_everyone_acts_in_the_opening_segment_12_and_one_recovery_follows_each(duel):
    table = duel("hero")
    table.add("Snail", spd=1, dex=3)
    table.add("Statue", spd=0, dex=3)
    assert table.play_round() == ["Flash", "Brick", "Snail", "Recovery"]
    assert timeline(table) == [
        *["Flash 4", "Brick 6", "Snail 7", "Flash 8", "Flash 12", "Brick 12"],
        "Recovery 12 recovery",
    ]
    table.play_round()
    assert table.log.count("Recovery") == 2


def test_a_fight_can_open_on_any_segment(duel):
    assert timeline(duel(chart="even", opens_on=7))[:-1] == ["Flash 7", "Brick 10", "Flash 11"]


def test_a_change_of_speed_takes_effect_from_the_next_turn(duel):
    table = duel(opens_on=1)
    table.do("edit", who="Brick", stats={"spd": 4})
    assert counts(table, "Brick") == [6, 12]
    table.play_round()
    assert counts(table, "Brick") == [3, 6, 9, 12]


def test_a_late_arrival_has_the_phases_that_are_still_to_come(duel):
    table = duel(opens_on=1)
    advance_to(table, "Flash", 8)
    table.add("Late", spd=6, dex=30)
    assert (table.turn, counts(table, "Late")) == ("Flash", [10, 12])


def test_a_group_shares_the_segments_that_its_members_have_in_common(new_table):
    table = new_table({"speed-chart": {"opens_on": 1}})
    table.add("Agent", group="Agents", spd=2)
    table.add("Chief", group="Agents", spd=4)
    table.do("start")
    assert timeline(table)[:-1] == ["Chief 3", "Agents 6", "Chief 9", "Agents 12"]


def test_a_missing_speed_is_named_once_and_counts_as_soon_as_it_is_given(duel):
    table = duel(opens_on=1)
    table.add("Clerk", dex=8)
    table.add("Lair", event=True)
    assert [line for line in table.log if "has no" in line] == ["Clerk has no `spd`, so 2 is used"]
    assert (counts(table, "Clerk"), counts(table, "Lair")) == ([6, 12], [7])
    table.do("edit", who="Clerk", stats={"spd": 1})
    assert counts(table, "Clerk") == [7]


@pytest.mark.parametrize("row", [[10, 2, 6], "2 6 10", "2, 6, 10"])
def test_the_gms_own_rows_replace_the_standard_ones(duel, row):
    table = duel(chart={"3": row})
    table.restart()
    assert (counts(table, "Flash"), counts(table, "Brick")) == ([2, 6, 10], [6, 12])


@pytest.mark.parametrize(
    ("chart", "fault"),
    [
        ("evn", "did you mean `even`"),
        ({"3": [4, 8]}, "SPD 3 must have 3 segments"),
        ({"2": [6, 6]}, "none of them twice"),
        ({"2": [6, 13]}, "from 1 to 12, not 13"),
        ({"fast": [1]}, "whole number"),
        ({"1": [None]}, "Write rows like"),
    ],
)
def test_a_wrong_chart_is_refused_with_its_fault(duel, chart, fault):
    with pytest.raises(LoadError, match=fault):
        duel(chart=chart)


def test_a_held_phase_is_taken_in_a_later_segment_and_costs_no_other(duel):
    table = duel("hero-even")
    table.do("hold.wait", who="Flash")
    table.do("hold.act", who="Flash")
    assert counts(table, "Flash") == [3, 4, 7, 11]


def test_equal_dex_is_settled_by_chance_and_not_by_the_roster(new_table):
    table = new_table(["speed-chart", "reshuffle"])
    table.add("First", spd=1, dex=10)
    table.add("Second", spd=1, dex=10)
    table.do("start")
    leaders = Counter(table.play_round()[0] for _ in range(200))
    assert leaders["First"] == pytest.approx(100, abs=22)


def test_a_play_test_reports_the_load_on_each_segment(duel):
    table = duel()
    table.play_round()
    advance_to(table, "Recovery")
    rule, tally = table.live.views.book.rules["speed-chart"], Counter()
    rule.tally_round(tally)
    (load,) = rule.findings(tally)
    assert [figure.value for figure in load.figures] == [0, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 2]


def test_a_sheet_with_only_a_dex_modifier_is_ranked_by_the_score_that_gives_it(new_table):
    table = new_table(["speed-chart"])
    table.add("Dov", spd=2, dex_mod=-2)
    table.add("Céleste", spd=2, dex=8)
    table.do("start")
    assert table.order[:2] == ["Céleste", "Dov"]
    assert "Dov has no `dex`, so 6 is used" in table.log
