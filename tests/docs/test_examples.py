"""The Python in the plugin manual runs: its rules conform, and its tests pass."""

import inspect
import re

import pytest

from support.reference import DOCS
from tablerules import Malformed, Reading
from tablerules.testing import check_rule


def examples_in(page):
    """Run a page's examples, those of its generated part aside, and return what they define."""
    text = (DOCS / "plugins" / page).read_text(encoding="utf-8").partition("<!-- reference -->")[0]
    defined = {"__name__": __name__}
    for source in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(source, defined)
    return defined


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("api.md", "Weather"),
        ("compatibility.md", "Mine"),
        ("hooks.md", "PartyFirst"),
        ("widgets.md", "Spotlight"),
    ],
)
def test_an_example_rule_conforms(page, name):
    check_rule("example", examples_in(page)[name])


@pytest.mark.parametrize("page", ["migrating-state.md", "testing.md"])
def test_the_example_tests_pass(page, new_table):
    tests = [each for name, each in examples_in(page).items() if name.startswith("test_")]

    assert tests
    for test in tests:
        test(*[new_table for _ in inspect.signature(test).parameters])


def test_one_rule_answers_anothers_hook(new_table):
    defined = examples_in("hooks.md")
    table = new_table(["cheer"], plugins={"cheer": defined["Cheer"], "rally": defined["Rally"]})

    table.do("rally.call", who=table.add("Ada"))

    assert table.log[-1] == "A cheer for Ada"


def test_the_example_deck_is_drawn_from(new_table):
    omens = examples_in("packaging.md")["Omens"]
    table = new_table({"omens": {"deck": [{"title": "Crows"}]}}, plugins={"omens": omens})

    table.do("omens.draw")

    assert table.log[-1] == "Crows"


def test_the_example_reader_reads_its_own_format_only():
    read, warnings = examples_in("packaging.md")["read"], []
    reading = Reading("party", warnings.append)
    roster = {"format": "roster", "heroes": [{"called": "Ada", "quickness": 2}], "pets": []}

    assert read(roster, reading) == [{"name": "Ada", "stats": {"initiative_mod": 2}}]
    assert warnings == ["Pets are left out."]
    assert read({"name": "Ada"}, reading) is None
    with pytest.raises(Malformed):
        read({"format": "roster"}, reading)
