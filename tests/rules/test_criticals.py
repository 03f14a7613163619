"""`max-die-crits` and `crit-variants`."""

import pytest

from support.findings import findings_of
from tablerules.loading.problems import LoadError
from tablerules_plugins.dice import parse


def critical(table, weapon, extra=None):
    return table.do("dice.damage", weapon=weapon, extra=extra, critical=True)


@pytest.mark.parametrize(
    ("weapon", "extra", "options", "formula", "bounds"),
    [
        ("1d8+3", None, {}, "8 + 1d8 + 3", (12, 19)),
        ("2d6+4", None, {}, "12 + 1d6 + 4", (17, 22)),
        ("2d6+4", None, {"add": "weapon-dice"}, "12 + 2d6 + 4", (18, 28)),
        ("1d4+3", "2d6", {}, "4 + 1d4 + 3 + 2d6", (10, 23)),
        ("1d4+3", "1d6", {"extra_dice": "double"}, "4 + 1d4 + 3 + 2d6", (10, 23)),
        ("1d4+3", "2d6+1", {"extra_dice": "max"}, "4 + 1d4 + 3 + 12 + 2d6 + 1", (23, 36)),
        ("1d8+1d6[fire]+2", None, {}, "8 + 6[fire] + 1d8 + 2", (17, 24)),
        ("1d8-1d4", None, {}, "8 + 1d8 - 1d4", (5, 15)),
        ("2d6kh1", None, {}, "6 + 1d6", (7, 12)),
        ("1+3", None, {}, "1 + 3", (4, 4)),
    ],
)
def test_a_max_die_critical(new_table, weapon, extra, options, formula, bounds):
    result = critical(new_table({"max-die-crits": options}), weapon, extra)
    assert (result["formula"], parse(result["formula"]).bounds) == (formula, bounds)


def test_the_log_shows_the_working_of_a_critical(new_table):
    table = new_table(["max-die-crits"])
    table.stack_dice(5)
    assert critical(table.add_player("Ada"), "2d6+4")["total"] == 21
    assert table.log[-1] == "Ada rolls a critical on 2d6 + 4: 12 + 1d6 (5) + 4 = 21"


def test_an_ordinary_hit_is_unchanged(new_table):
    assert new_table(["max-die-crits"]).do("dice.damage", weapon="2d6+4")["formula"] == "2d6 + 4"


def test_every_seat_can_read_the_rule(new_table):
    watcher = new_table({"max-die-crits": {"add": "weapon-dice"}}).watcher()
    assert watcher.widget("max-die-crits.rule") == {"add": "weapon-dice", "extra_dice": "once"}


@pytest.mark.parametrize(
    ("options", "formula", "total"),
    [
        ({"style": "dice-twice"}, "4d6 + 3 + 2d6", 15),
        ({}, "18 + 3d6 + 3", 27),
        ({"style": "double-dice"}, "2 × (3d6) + 3", 15),
        ({"style": "double-total"}, "2 × (3d6 + 3)", 18),
        ({"style": "pathfinder"}, "4d6 + 6 + 1d6", 16),
        ({"style": "pathfinder", "multiplier": 3}, "6d6 + 9 + 1d6", 23),
    ],
)
def test_the_other_criticals(new_table, options, formula, total):
    table = new_table({"crit-variants": options})
    table.stack_dice(*[2] * 7)
    result = critical(table, "2d6+3", "1d6")
    assert (result["formula"], result["total"]) == (formula, total)


def test_two_rules_for_criticals_are_refused_by_name(new_table):
    with pytest.raises(LoadError, match="`crit-variants` and `max-die-crits` each decide"):
        new_table(["max-die-crits", "crit-variants"])


def test_a_play_test_sets_the_exact_damage_beside_the_usual_rules(new_table):
    longsword, *_ = findings_of(new_table(["max-die-crits"]), "dice")
    odds = {(figure.series, figure.label): figure.value for figure in longsword.figures}
    assert (
        longsword.text
        == "8 + 1d8 + 3 averages 15.5. Rolling every die twice, 2d8 + 3, averages 12."
    )
    assert odds["This table", "12"] == odds["Every die twice", "12"] == 1 / 8
    assert odds["Every die twice", "19"] == 1 / 64
    assert ("This table", "11") not in odds


def test_the_usual_critical_is_not_compared_with_itself(new_table):
    assert findings_of(new_table(["dice"]), "dice") == []
