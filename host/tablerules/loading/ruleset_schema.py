"""The JSON Schema of a ruleset file, from which editors offer completion."""

from typing import Any

from tablerules.api.commands import commands_of, summary_of
from tablerules.api.fields import Rows
from tablerules.engine.catalog import Catalog, RuleClass
from tablerules.engine.json_schema import json_schema
from tablerules.loading.shipped import shipped_decks, shipped_rulesets

# To YAML 1.2, which editors read, `on` and `off` are text.
_SWITCH = {"enum": ["on", "off", "yes", "no", True, False, None]}


def ruleset_schema(catalog: Catalog) -> dict[str, Any]:
    rules = dict(catalog.usable(catalog.names))
    lendable = [
        f"{name}.{declared.verb}"
        for name, rule in rules.items()
        for declared in commands_of(rule)
        if "who" in declared.arguments
    ]
    mapping, command = {"$ref": "#/definitions/rules"}, {"$ref": "#/definitions/command"}
    listed = {"type": "array", "items": {"anyOf": [{"enum": list(rules)}, mapping]}}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A tablerules ruleset",
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "name": {"description": "What the table calls these rules.", "type": "string"},
            "extends": {
                "description": "A shipped ruleset, or a file, to start from.",
                "type": "string",
                "examples": list(shipped_rulesets()),
            },
            "rules": {
                "description": "Each rule: `on`, `off`, or its options.",
                "anyOf": [mapping, listed, {"type": "null"}],
            },
            "players_may": {
                "description": "The GM's commands that players may use on their own character.",
                "anyOf": [{"type": ["array", "null"], "items": command}, command],
            },
        },
        "definitions": {
            "command": {"enum": lendable},
            "rules": {
                "type": "object",
                "additionalProperties": False,
                "properties": {name: _setting(rule) for name, rule in rules.items()},
            },
        },
    }


def _setting(rule: RuleClass) -> dict[str, Any]:
    options = _as_people_write(json_schema(rule.option_fields))
    # A required option may come from the ruleset that this one extends.
    options.pop("required", None)
    for name, field in rule.option_fields.items():
        if isinstance(field, Rows):
            options["properties"][name] = {
                "description": field.metadata["description"],
                "type": ["string", "array", "null"],
                "examples": list(shipped_decks()),
            }
    return {"description": summary_of(rule), "anyOf": [options, _SWITCH]}


def _as_people_write(schema: dict[str, Any]) -> dict[str, Any]:
    """Widen a schema to what the fields read: `on` for true, and a number for text."""
    kinds = schema.get("type", [])
    kinds = [kinds] if isinstance(kinds, str) else kinds
    if "boolean" in kinds:
        return {key: value for key, value in schema.items() if key != "type"} | _SWITCH
    widened = dict(schema)
    if "string" in kinds and "enum" not in schema and "integer" not in kinds:
        widened["type"] = [*kinds, "integer"]
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            widened[key] = _as_people_write(schema[key])
    if "properties" in schema:
        inner = schema["properties"].items()
        widened["properties"] = {name: _as_people_write(each) for name, each in inner}
    return widened
