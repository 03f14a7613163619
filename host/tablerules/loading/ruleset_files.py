"""What a ruleset's text says, with `extends` followed. Nothing here asks what the rules are."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from marshmallow import ValidationError

from tablerules.api import fields
from tablerules.api.errors import did_you_mean
from tablerules.loading.problems import LoadError, Problem
from tablerules.loading.shipped import shipped_rulesets
from tablerules.loading.yaml_files import line_of, plain, read_yaml

KEYS = ("name", "extends", "rules", "players_may")
_SWITCH = fields.Flag("Whether the rule is on.")
_NAME = fields.Text("The ruleset's name.")


@dataclass(frozen=True)
class Spot:
    """Where something is written. `folder` is None if it came over the network."""

    source: str
    folder: Path | None
    line: int | None = None

    def of(self, container: object, key: object) -> "Spot":
        return Spot(self.source, self.folder, line_of(container, key) or self.line)

    def problem(self, message: str) -> Problem:
        return Problem(self.source, self.line, message)


@dataclass
class Setting:
    spot: Spot
    on: bool = True
    options: dict[str, tuple[Any, Spot]] = field(default_factory=dict)


@dataclass
class Draft:
    name: str = "House rules"
    settings: dict[str, Setting] = field(default_factory=dict)
    players_may: dict[str, Spot] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def read_reference(self, reference: str, spot: Spot) -> None:
        """Read a shipped ruleset or, if `spot` is on this machine, a file."""
        shipped = shipped_rulesets()
        beside = None if spot.folder is None else spot.folder / reference
        if beside is not None and beside.is_file():
            path = beside
        elif fields.slug(reference) in shipped:
            path = shipped[fields.slug(reference)]
        else:
            kind = "shipped ruleset" if beside is None else "file or shipped ruleset"
            hint = did_you_mean(reference, shipped)
            self.problems.append(spot.problem(f"no {kind} `{reference}`{hint}"))
            return
        if path.resolve() in self.files:
            self.problems.append(spot.problem(f"`extends` goes in a loop, back to `{reference}`."))
            return
        self.files.append(path.resolve())
        try:
            self.read_mapping(read_yaml(path), Spot(str(path), path.parent), path.stem)
        except LoadError as error:
            self.problems += error.problems

    def read_mapping(self, document: object, spot: Spot, default_name: str) -> None:
        if not isinstance(document, dict):
            self.problems.append(spot.problem("a ruleset is a mapping with a `rules:` key."))
            return
        for key in document:
            if key not in KEYS:
                message = f"no setting `{key}`{did_you_mean(str(key), KEYS)}"
                self.problems.append(spot.of(document, key).problem(message))
        if document.get("extends") is not None:
            self.read_reference(str(document["extends"]), spot.of(document, "extends"))
        try:
            self.name = _NAME.deserialize(document.get("name") or default_name)
        except ValidationError as error:
            self.problems.append(spot.of(document, "name").problem(f"`name`: {error.messages[0]}"))
        self._read_rules(document.get("rules") or {}, spot.of(document, "rules"))
        allowed = document.get("players_may") or []
        for name in allowed if isinstance(allowed, list) else [allowed]:
            self.players_may[fields.slug(str(name))] = spot.of(document, "players_may")

    def _read_rules(self, rules: object, spot: Spot) -> None:
        if isinstance(rules, dict):
            for name, value in rules.items():
                self._read_rule(fields.slug(str(name)), value, spot.of(rules, name))
        elif isinstance(rules, list):
            for index, item in enumerate(rules):
                named = item if isinstance(item, dict) else {str(item): None}
                self._read_rules(named, spot.of(rules, index))
        else:
            self.problems.append(spot.problem("`rules` must be a mapping or a list of rules."))

    def _read_rule(self, name: str, value: object, spot: Spot) -> None:
        setting = self.settings.setdefault(name, Setting(spot))
        setting.spot, setting.on = spot, True
        if isinstance(value, dict):
            for key, option in value.items():
                option_name = fields.slug(str(key)).replace("-", "_")
                setting.options[option_name] = plain(option), spot.of(value, key)
        elif value is not None:
            try:
                setting.on = _SWITCH.deserialize(plain(value))
            except ValidationError:
                message = f"`{name}` must be `on`, `off` or its options, not `{value}`."
                self.problems.append(spot.problem(message))
