"""What a ruleset's text says, with `extends` followed. Nothing here asks what the rules are."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from marshmallow import ValidationError

from tablerules.api import fields
from tablerules.api.errors import did_you_mean
from tablerules.loading.documents import read_document
from tablerules.loading.files import File
from tablerules.loading.limits import MOST_EXTENDS, MOST_RULES
from tablerules.loading.problems import LoadError, PastLimit, Problem, Report
from tablerules.loading.shipped import shipped_rulesets
from tablerules.loading.yaml_files import line_of, plain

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

    def file(self, name: str) -> Path | None:
        """Return the file that a name written here means. Over the network, none ever does."""
        # Unlike `Path.is_file`, this is simply false for a name that the system cannot take.
        found = self.folder is not None and os.path.isfile(self.folder / name)  # noqa: PTH113
        return self.folder / name if found and self.folder else None


_Pair = tuple[str, Any, Spot]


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
    report: Report = field(default_factory=Report)

    @property
    def problems(self) -> list[Problem]:
        return self.report.problems

    def refuse(self, spot: Spot, message: str) -> None:
        self.report.refuse(spot.problem(message))

    def read_reference(self, reference: str, spot: Spot) -> None:
        """Read a shipped ruleset or, if `spot` is on this machine, a file."""
        shipped = shipped_rulesets()
        path = spot.file(reference) or shipped.get(fields.slug(reference))
        if path is None:
            kind = "shipped ruleset" if spot.folder is None else "file or shipped ruleset"
            self.refuse(spot, f"no {kind} `{reference[:200]}`{did_you_mean(reference, shipped)}")
        elif path.resolve() in self.files:
            self.refuse(spot, f"`extends` goes in a loop, back to `{reference}`.")
        elif len(self.files) > MOST_EXTENDS:
            self.refuse(spot, f"`extends` goes past the limit of {MOST_EXTENDS} files.")
        else:
            self.files.append(path.resolve())
            try:
                document = read_document(File.read(path), self.report)
            except LoadError as error:
                self.report.problems += error.problems
            else:
                self.read_mapping(document, Spot(str(path), path.parent), path.stem[:100])

    def read_mapping(self, document: object, spot: Spot, default_name: str) -> None:
        if not isinstance(document, dict):
            self.refuse(spot, "a ruleset is a mapping with a `rules:` key.")
            return
        given = self._by_name(_pairs(document, spot), "_")
        for key, (_, where) in given.items():
            if key not in KEYS:
                hint = did_you_mean(key, KEYS)
                hint = "; a rule is indented under `rules:`." if hint == "." else hint
                self.refuse(where, f"no setting `{key}`{hint}")
        name, extends, rules, allowed = (given.get(key, (None, spot)) for key in KEYS)
        if isinstance(extends[0], dict | list):
            self.refuse(extends[1], "`extends` takes one shipped name or one path.")
        elif extends[0] is not None:
            self.read_reference(str(extends[0]).strip(), extends[1])
        try:
            self.name = _NAME.deserialize(name[0] or default_name)
        except ValidationError as error:
            self.refuse(name[1], f"`name`: {error.messages[0]}")
        for rule, (value, where) in self._by_name(_pairs(*rules), "-").items():
            self._read_rule(rule, value, where)
        for command, (value, where) in self._by_name(_pairs(*allowed), "-").items():
            if value is not None:
                self.refuse(where, "`players_may` is a list of commands, each as `RULE.VERB`.")
            self.players_may[command] = where

    def _read_rule(self, name: str, value: object, spot: Spot) -> None:
        setting = self.settings.setdefault(name, Setting(spot))
        setting.spot, setting.on = spot, True
        if isinstance(value, dict):
            for key, (option, where) in self._by_name(_pairs(value, spot), "_").items():
                if option is None:
                    setting.options.pop(key, None)
                else:
                    setting.options[key] = plain(option), where
        elif value is not None:
            try:
                setting.on = _SWITCH.deserialize(plain(value))
            except ValidationError:
                self.refuse(spot, f"`{name}` must be `on`, `off` or its options, not `{value}`.")

    def _by_name(self, pairs: Iterable[_Pair], joint: str) -> dict[str, tuple[Any, Spot]]:
        """Spell each key in one way, and refuse two that are then the same."""
        named: dict[str, tuple[Any, Spot]] = {}
        for key, value, spot in pairs:
            name = fields.slug(key[:200]).replace("-", joint)
            if name in named:
                first = f", first on line {line}" if (line := named[name][1].line) else ""
                self.refuse(spot, f"`{name}` is given twice{first}.")
            elif len(named) >= MOST_RULES:
                raise PastLimit([spot.problem(f"has more than the limit of {MOST_RULES} names.")])
            named[name] = value, spot
        return named


def _pairs(written: object, spot: Spot) -> Iterator[_Pair]:
    """Yield the names in a mapping, a list or a single word, each with its value and place."""
    if isinstance(written, dict):
        for key, value in written.items():
            yield str(key), value, spot.of(written, key)
    elif isinstance(written, list):
        for index, item in enumerate(written):
            yield from _pairs(item, spot.of(written, index))
    elif written is not None:
        yield str(written), None, spot
