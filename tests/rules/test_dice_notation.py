import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablerules import Chance, Malformed
from tablerules_plugins.dice import parse

FRAGMENTS = [*"0126dDkhl%+-−*/×()[] \n\0²٣é", "2d6", "d20", "+1", "kh", "[fire]", "9" * 30]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    ("notation", "formula", "bounds"),
    [
        ("2d6+1d4-1", "2d6 + 1d4 - 1", (2, 15)),
        ("4d6kh3", "4d6kh3", (3, 18)),
        ("4d6k3", "4d6kh3", (3, 18)),
        ("4d6dl1", "4d6kh3", (3, 18)),
        ("3d6dh", "3d6kl2", (2, 12)),
        ("2d20kl", "2d20kl1", (1, 20)),
        ("d%", "1d100", (1, 100)),
        ("1d8[fire]", "1d8[fire]", (1, 8)),
        ("(1d8+2)[fire] + 1d6[3d cold]", "1d8[fire] + 2[fire] + 1d6[3d cold]", (4, 16)),
        ("D20 − 1", "1d20 - 1", (0, 19)),
        ("+3", "3", (3, 3)),
        ("-1d4", "-1d4", (-4, -1)),
        ("10-(1d4-1)", "10 - 1d4 + 1", (7, 10)),
        ("1+1d6*2", "1 + 2 × (1d6)", (3, 13)),
        ("2x(1d6+1)", "2 × (1d6 + 1)", (4, 14)),
        ("3d6/2", "(3d6) / 2", (1, 9)),
        ("200d1000", "200d1000", (200, 200_000)),
        ("(" * 8 + "1" + ")" * 8, "1", (1, 1)),
    ],
)
def test_ordinary_notation_is_read(notation, formula, bounds):
    assert (str(parse(notation)), parse(notation).bounds) == (formula, bounds)


@pytest.mark.parametrize(
    ("notation", "complaint"),
    [
        ("", "no dice"),
        ("1d6+", "ends too soon"),
        ("(1d6", "ends too soon"),
        ("2d", "goes wrong at `d`"),
        ("1d6 2", "goes wrong at `2`"),
        ("1d6!", "goes wrong at `!`"),
        ("1d6[<b>]", "goes wrong at `[<b>]`"),
        ("0d6", "at least one die"),
        ("1d0", "1 to 1000 sides"),
        ("1d1001", "1 to 1000 sides"),
        ("2d6kh3", "keep from 1 to 2"),
        ("2d6dl2", "keep from 1 to 2"),
        ("1d6*1d6", "Multiply only"),
        ("1d6/0", "Divide only"),
        ("1d6*99999*99999", "at most 1,000,000,000"),
        ("100d6+101d6", "at most 200 dice"),
        ("(" * 9 + "1" + ")" * 9, "at most 8 deep"),
        ("1+" * 100 + "1", "at most 200 characters"),
    ],
)
def test_bad_notation_is_refused_in_a_sentence(notation, complaint):
    with pytest.raises(Malformed) as refusal:
        parse(notation)
    assert complaint in str(refusal.value)


def test_odds_are_exact():
    assert parse("2d20kh1").odds().probability(20) == Fraction(39, 400)
    assert parse("4d6kh3").odds().probability(18) == Fraction(21, 1296)
    assert parse("2*(1d4)-1d2").odds().mean() == Fraction(7, 2)


def test_opening_a_table_and_refusing_past_the_limits_load_no_slow_library():
    script = """
import sys
from tablerules.testing import TestTable
table = TestTable("drama-table")
table.add_player("Ada", level=5)
for dice in ("999d6", "(" * 50 + "1" + ")" * 50, "1" * 5000):
    assert "at most" in table.refused("dice.roll", dice=dice)
assert not {"lark", "icepool"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@seeded
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_any_text_is_rolled_within_its_bounds_or_refused(text):
    try:
        expression = parse(text)
    except Malformed:
        return
    low, high = expression.bounds
    assert low <= expression.roll(Chance(text)).total <= high


notations = st.recursive(
    st.sampled_from(["0", "3", "d4", "2d6", "3d4kh2", "2d8kl", "1d6[fire]"]),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from("+-"), inner)
        | st.builds(str.format, st.sampled_from(["(-({}))", "2*({})", "({})/3"]), inner)
    ),
    max_leaves=4,
).filter(lambda text: text.count("(") <= 4)


@seeded
@given(notations)
def test_a_formula_reads_back_as_itself_and_rolls_what_its_odds_allow(text):
    expression = parse(text)
    odds = expression.odds()
    assert parse(str(expression)) == expression
    assert (odds.min_outcome(), odds.max_outcome()) == expression.bounds
    assert expression.roll(Chance(text)).total in odds.outcomes()
