"""A table's choice of rules, as plain data that needs no file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Any

from marshmallow import Schema
from msgspec import json

from tablerules.engine.catalog import RuleClass


@dataclass(frozen=True)
class Ruleset:
    """The outcome of reading a ruleset: `extends` followed, needed rules added, files read."""

    name: str
    rules: dict[str, dict[str, Any]]
    """Each rule that is on, with the options that the GM gave. Defaults are not filled in."""
    rows: dict[str, dict[str, list[Any]]] = field(default_factory=dict)
    """For each rule, the rows of the files that its `fields.Rows` options name."""
    players_may: list[str] = field(default_factory=list)
    """The GM's commands that players may use on their own combatant."""

    def encode(self) -> bytes:
        return json.encode(self, order="deterministic")

    @cached_property
    def key(self) -> str:
        return blake2b(self.encode(), digest_size=10).hexdigest()

    def options_of(self, name: str, rule: RuleClass) -> Mapping[str, Any]:
        """Load one rule's options, defaults included, or raise marshmallow's `ValidationError`."""
        if name not in self._loaded:
            given = self.rules[name] | self.rows.get(name, {})
            self._loaded[name] = options_schema(rule).load(given)
        return self._loaded[name]

    @cached_property
    def _loaded(self) -> dict[str, Mapping[str, Any]]:
        # Tables with the same ruleset share one `Ruleset`, and so one copy of a large deck.
        return {}


def options_schema(rule: RuleClass) -> Schema:
    return Schema.from_dict(dict(rule.option_fields))()
