from collections import Counter

import pytest

from tablerules import Chance
from tablerules_plugins.dice import parse


@pytest.fixture
def table(new_table):
    return new_table(["dice"])


def test_a_roll_returns_its_total_formula_and_working(table):
    table.stack_dice(3, 5, 2)
    assert table.do("dice.roll", dice="2d6+1d4-1") == {
        "total": 9,
        "formula": "2d6 + 1d4 - 1",
        "text": "2d6 (3, 5) + 1d4 (2) - 1 = 9",
    }
    assert table.watcher().log[-1] == "The GM rolls: 2d6 (3, 5) + 1d4 (2) - 1 = 9"


def test_dropped_dice_are_shown(table):
    table.stack_dice(4, 1, 6, 4)
    assert table.do("dice.roll", dice="4d6kh3")["text"] == "4d6kh3 (4, 6, 4; dropped 1) = 14"


def test_a_player_rolls_only_as_themselves(table):
    ada = table.add_player("Ada")
    table.add("Orc")
    table.stack_dice(42)
    ada.do("dice.roll", dice="d%")
    assert table.log[-1] == "Ada rolls: 1d100 (42) = 42"
    assert "your own character" in ada.refused("dice.roll", dice="d20", who="Orc")


def test_secret_rolls_and_hidden_rollers_stay_out_of_other_logs(table):
    ada, ben = table.add_player("Ada"), table.add_player("Ben")
    table.add("Ghost", hidden=True)
    ada.do("dice.roll", dice="1", secret=True)
    table.do("dice.roll", dice="2", secret=True)
    table.do("dice.damage", weapon="3", who="Ghost")
    rolls = [sum("rolls" in line for line in seat.log) for seat in (table, ada, ben)]
    assert rolls == [3, 1, 0]


def test_undoing_a_roll_does_not_buy_a_different_one(table):
    first = table.do("dice.roll", dice="10d100")
    table.do("undo")
    assert table.do("dice.roll", dice="10d100") == first
    assert table.do("dice.roll", dice="10d100") != first


def test_rolling_begins_the_rollers_announced_turn_and_nobody_elses(new_table):
    table = new_table(["dice", "interrupts"])
    ada, ben = table.add_player("Ada"), table.add_player("Ben")
    table.do("start")
    ben.do("dice.roll", dice="d20")
    assert table.view["phase"] == "announced"
    ada.do("dice.roll", dice="d20")
    assert table.view["phase"] == "acting"


def test_damage_adds_the_extra_dice(table):
    table.stack_dice(5, 1, 2)
    result = table.do("dice.damage", weapon="1d8+3", extra="2d6")
    assert (result["formula"], result["total"]) == ("1d8 + 3 + 2d6", 11)


@pytest.mark.parametrize(
    ("weapon", "extra", "formula"),
    [
        ("2d6+3", "1d6", "4d6 + 3 + 2d6"),
        ("1d8+1d6[fire]-1d4", None, "2d8 + 2d6[fire] - 1d4"),
        ("2d6kh1", None, "2d6kh1 + 2d6kh1"),
        ("4", None, "4"),
    ],
)
def test_alone_a_critical_rolls_every_die_twice(table, weapon, extra, formula):
    assert table.do("dice.damage", weapon=weapon, extra=extra, critical=True)["formula"] == formula


def test_a_critical_on_multiplied_damage_is_refused_and_not_guessed_at(table):
    assert "no `*` or `/`" in table.refused("dice.damage", weapon="2*(1d6+1)", critical=True)


def test_bad_notation_names_the_argument(table):
    assert table.refused("dice.damage", weapon="1d8", extra="2d").startswith("`extra`: `2d` goes")


def test_every_face_is_equally_likely():
    chance, d20 = Chance("fair"), parse("1d20")
    faces = Counter(d20.roll(chance).total for _ in range(10_000))
    assert sorted(faces) == list(range(1, 21))
    # Chi-squared, 19 degrees of freedom, one in a thousand.
    assert sum((seen - 500) ** 2 / 500 for seen in faces.values()) < 43.8
