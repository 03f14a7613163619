"""A rule's reference, made from its schemas: what `tablerules rules` and the manual both show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from marshmallow import missing
from marshmallow.fields import Field
from msgspec import json

from tablerules.api.commands import commands_of, summary_of
from tablerules.api.fields import Rows
from tablerules.engine.catalog import RuleClass
from tablerules.engine.json_schema import json_schema

_NOUNS = {"integer": "whole number", "string": "text", "boolean": "`on`, `off`"}
_NO_REAL_LIMIT = 9999


@dataclass(frozen=True)
class Value:
    """An option, a stat or an argument. Its texts mark what to type with backticks."""

    name: str
    description: str
    takes: str
    default: str | None
    """None if it has to be given."""


@dataclass(frozen=True)
class Verb:
    name: str
    description: str
    sender: str
    arguments: list[Value]


@dataclass(frozen=True)
class Description:
    name: str
    summary: str
    needs: tuple[str, ...]
    options: list[Value]
    stats: list[Value]
    commands: list[Verb]


def describe(name: str, rule: RuleClass) -> Description:
    commands = [
        Verb(
            f"{name}.{declared.verb}",
            declared.description,
            "GM or player" if "player" in declared.roles else "GM",
            _values(declared.schema.fields),
        )
        for declared in commands_of(rule)
    ]
    options, stats = _values(rule.option_fields), _values(rule.stat_fields)
    return Description(name, summary_of(rule), rule.needs, options, stats, commands)


def _values(fields: Mapping[str, Field[Any]]) -> list[Value]:
    schemas = json_schema(fields)["properties"]
    values = []
    for name, field in fields.items():
        key = field.data_key or name
        takes = "a YAML or CSV file, or a list" if isinstance(field, Rows) else _takes(schemas[key])
        values.append(Value(key, field.metadata.get("description", ""), takes, _default(field)))
    return values


def _takes(schema: Mapping[str, Any]) -> str:
    if schema.get("format") == "combatant":
        return "combatant"
    if "enum" in schema:
        return ", ".join(_typed(word) for word in schema["enum"] if word is not None)
    kinds = schema.get("type", [])
    kinds = [kind for kind in ([kinds] if isinstance(kinds, str) else kinds) if kind != "null"]
    if kinds == ["array"]:
        return f"list of: {_takes(schema.get('items', {}))}"
    noun = " or ".join(_NOUNS.get(kind, kind.replace("object", "mapping")) for kind in kinds)
    return (noun or "see the description") + _limits(schema)


def _limits(schema: Mapping[str, Any]) -> str:
    low, high = schema.get("minimum", -_NO_REAL_LIMIT), schema.get("maximum", _NO_REAL_LIMIT)
    if high < _NO_REAL_LIMIT:
        return f", {low:g} to {high:g}"
    return f", {low:g} or more" if low > -_NO_REAL_LIMIT else ""


def _default(field: Field[Any]) -> str | None:
    default = field.load_default
    if isinstance(field, Rows) and field.shipped:
        default = field.shipped
    if default is missing:
        return None
    default = default() if callable(default) else default
    return "none" if default in (None, [], {}) else _typed(default)


def _typed(value: object) -> str:
    """Write a value as a GM would in a ruleset."""
    if isinstance(value, bool):
        return "`on`" if value else "`off`"
    written = json.format(json.encode(value, enc_hook=str), indent=0).decode()
    return "`" + written.replace('"', "") + "`"
