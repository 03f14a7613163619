"""Every rule, option, hook and widget is documented as the code has it, and has a test."""

import re
from pathlib import Path

import pytest

import tablerules
from support import reference
from support.reference import CATALOG, DOCS, HOST_HOOKS, OFFERED_HOOKS, PAGES, WIDGETS
from tablerules import Rule, fields
from tablerules.engine.description import describe
from tablerules.loading.plugins import built_in_rules

HOOKS = HOST_HOOKS | {name: s for hooks in OFFERED_HOOKS.values() for name, s in hooks.items()}
MODDING_TESTS = Path(__file__).parents[1] / "modding"


def read(path):
    return path.read_text(encoding="utf-8")


def undocumented(rule):
    """Return what a GM would look up in vain."""
    arguments = [argument for command in rule.commands for argument in command.arguments]
    described = [*rule.options, *rule.stats, *rule.commands, *arguments]
    return [
        *([] if rule.summary else ["the rule has no docstring"]),
        *(f"{each.name} has no description" for each in described if not each.description),
        *(f"{option.name} has no default" for option in rule.options if option.default is None),
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(DOCS).as_posix())
def test_a_reference_is_as_the_code_has_it(page):
    assert reference.refreshed(page) == read(page), "run `python tests/docs`"


def test_every_page_with_a_reference_section_is_generated():
    marked = {page for page in DOCS.rglob("*.md") if "\n<!-- reference -->" in read(page)}

    assert marked <= PAGES.keys()


@pytest.mark.parametrize("name", built_in_rules())
def test_a_built_in_rule_describes_all_that_it_offers(name):
    assert undocumented(describe(name, CATALOG.rule(name))) == []


def test_an_option_with_no_description_or_default_is_noticed():
    class Terse(Rule[None]):
        option_fields = {"size": fields.Whole("")}

    assert undocumented(describe("terse", Terse)) == [
        "the rule has no docstring",
        "size has no description",
        "size has no default",
    ]


@pytest.mark.parametrize("name", HOOKS)
def test_a_hook_has_a_docstring_and_a_test_named_after_it(name):
    assert HOOKS[name].__doc__
    assert any(f"\ndef test_{name}_" in read(path) for path in MODDING_TESTS.glob("*_hooks.py"))


@pytest.mark.parametrize("widget", WIDGETS)
def test_a_widget_is_in_the_protocol_and_has_a_test_named_after_it(widget):
    name = widget.__name__.lower()

    assert widget.__doc__
    assert f"\n| `{name}` |" in read(DOCS / "protocol.md")
    assert f"\ndef test_{name}_" in read(MODDING_TESTS / "test_widgets.py")


def test_every_public_name_is_in_the_reference():
    text = read(DOCS / "plugins" / "api.md") + read(DOCS / "plugins" / "widgets.md")

    assert [n for n in tablerules.__all__ if not re.search(f"`{n}`|^## {n}$", text, re.M)] == []


def test_the_stated_api_version_is_the_hosts():
    assert f"which is now {tablerules.API_VERSION}." in read(DOCS / "plugins" / "compatibility.md")
