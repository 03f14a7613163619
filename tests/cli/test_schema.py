"""The JSON Schema for rulesets, held against another library's validator and our own loader."""

import json

import pytest
from click.testing import CliRunner
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from support.plugins import SOUND_RULE
from tablerules.cli import main
from tablerules.loading.plugins import installed_catalog
from tablerules.loading.problems import LoadError
from tablerules.loading.rulesets import ruleset_from_network
from tablerules.loading.shipped import shipped_rulesets

read = YAML(typ="safe", pure=True).load


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(CliRunner().invoke(main, ["schema"]).stdout)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


@pytest.mark.parametrize("name", shipped_rulesets())
def test_a_shipped_ruleset_is_valid(validator, name):
    validator.validate(read(shipped_rulesets()[name].read_text(encoding="utf-8")))


def test_every_default_is_valid(validator):
    for name, setting in validator.schema["definitions"]["rules"]["properties"].items():
        options = setting["anyOf"][0]["properties"].items()
        defaults = {option: each["default"] for option, each in options if "default" in each}

        validator.validate({"rules": {name: defaults}})


@pytest.mark.parametrize(
    "text",
    [
        "rules: [jokers, {reshuffle: {when: after-joker}}]",
        "rules: {jokers: on, reshuffle: off, dice: , hold: true}",
        "rules: {hold: {lapses: off}}",
        "rules: {card-initiative: {deck: [1, 2, 3]}}",
        "rules: {drama-cards: {deck: drama}}",
        "{extends: pathfinder-cards, players_may: [card-initiative.set]}",
    ],
)
def test_what_the_loader_takes_is_valid(validator, text):
    ruleset_from_network(read(text), installed_catalog())

    validator.validate(read(text))


@pytest.mark.parametrize(
    "text",
    [
        "rule: [jokers]",
        "rules: [joker]",
        "rules: {jokers: maybe}",
        "rules: {jokers: {chose: at-deal}}",
        "rules: {jokers: {choose: never}}",
        "rules: {drama-cards: {pair_uses: 3}}",
        "players_may: [jokers.steal]",
    ],
)
def test_what_the_loader_refuses_is_not(validator, text):
    with pytest.raises(LoadError):
        ruleset_from_network(read(text), installed_catalog())

    assert not validator.is_valid(read(text))


def test_a_plugin_is_in_the_file_with_its_description(tmp_path):
    (tmp_path / "hello.py").write_text(SOUND_RULE)
    arguments = ["--plugin", tmp_path / "hello.py", "-o", tmp_path / "schema.json"]

    CliRunner().invoke(main, ["schema", *map(str, arguments)])

    rules = json.loads((tmp_path / "schema.json").read_text())["definitions"]["rules"]
    assert rules["properties"]["hello"]["description"] == "Says hello."
