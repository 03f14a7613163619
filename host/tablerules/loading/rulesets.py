"""Checking a ruleset against the installed rules, and adding the rules that they need."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from marshmallow import ValidationError

from tablerules.api import fields
from tablerules.api.errors import did_you_mean
from tablerules.engine.catalog import Catalog, PluginError, RuleClass
from tablerules.engine.entries import describe_faults
from tablerules.engine.rulebook import Rulebook, meets
from tablerules.engine.ruleset import Ruleset, options_schema
from tablerules.loading.problems import LoadError
from tablerules.loading.rows import read_rows
from tablerules.loading.ruleset_files import Draft, Setting, Spot
from tablerules.loading.shipped import shipped_decks

_HOW_TO_INSTALL = (
    "If it is a plugin, install its package beside tablerules: `pip install PACKAGE` or, with uv,"
    " `uv pip install PACKAGE`. For a one-file rule, add `--plugin FILE.py`."
)


@dataclass(frozen=True)
class LoadedRuleset:
    ruleset: Ruleset
    reference: str
    """The shipped name, or the absolute path, by which to load it again."""
    files: list[Path]
    """Every file that it was made from."""
    warnings: Sequence[str] = ()


def load_ruleset(reference: str, catalog: Catalog) -> LoadedRuleset:
    """Load a ruleset by path or shipped name, or raise `LoadError` with all its faults."""
    draft, here = Draft(), Spot("ruleset", Path())
    draft.read_reference(reference, here)
    resolver = _Resolver(draft, catalog)
    ruleset = resolver.resolve()
    lasting = str(path.resolve()) if (path := here.file(reference)) else reference
    return LoadedRuleset(ruleset, lasting, draft.files, resolver.warnings)


def ruleset_from_network(given: object, catalog: Catalog) -> Ruleset:
    """Load a shipped name or a mapping. Nothing in it can make the server read a path."""
    draft, spot = Draft(), Spot("ruleset", None)
    if isinstance(given, str):
        draft.read_reference(given, spot)
    else:
        draft.read_mapping(given, spot, draft.name)
    return _Resolver(draft, catalog).resolve()


class _Resolver:
    def __init__(self, draft: Draft, catalog: Catalog) -> None:
        self.draft = draft
        self.catalog = catalog
        self.warnings: list[str] = []
        self.classes: dict[str, RuleClass] = {}
        self.options: dict[str, dict[str, Any]] = {}
        self.rows: dict[str, dict[str, list[Any]]] = {}
        self.needs_of: dict[str, tuple[str, ...]] = {}
        """What each rule needs, for those whose options are sound."""
        self.needs: list[tuple[str, str]] = []
        """The needs that are still to be met."""

    def resolve(self) -> Ruleset:
        for name, setting in list(self.draft.settings.items()):
            if setting.on:
                self._switch_on(name, setting)
            elif name not in self.catalog.names and "?" in did_you_mean(name, self.catalog.names):
                # A misspelt `off` would leave the rule on. A rule that is merely absent is fine.
                self._switch_on(name, setting)
        while self.needs:
            # Rules needed by name go first, since one of them may provide what another needs.
            self.needs.sort(key=lambda pair: (pair[1] not in self.catalog.names, pair))
            self._meet(*self.needs.pop(0))
        allowed = sorted(self.draft.players_may)
        ruleset = Ruleset(self.draft.name, dict(sorted(self.options.items())), self.rows, allowed)
        self._try_together(ruleset)
        self.draft.report.raise_problems()
        return ruleset

    def _switch_on(self, name: str, setting: Setting) -> None:
        try:
            rule = self.classes[name] = self.catalog.rule(name)
        except PluginError as error:
            advice = "" if name in self.catalog.names else f" {_HOW_TO_INSTALL}"
            self.draft.refuse(setting.spot, f"{error}{advice}")
            return
        given = self.options[name] = {}
        for option, (value, spot) in setting.options.items():
            if option in rule.option_fields:
                given[option] = value
            else:
                hint = did_you_mean(option, rule.option_fields)
                if option.replace("_", "-") in self.catalog.names:
                    hint = ", which is a rule; indent it less."
                self.draft.refuse(spot, f"`{name}` has no option `{option}`{hint}")
        unread = self._read_rows(name, rule, setting)
        try:
            loaded = options_schema(rule).load(given | self.rows.get(name, {}))
        except ValidationError as error:
            for option, messages in error.normalized_messages().items():
                _, spot = setting.options.get(option, (None, setting.spot))
                for fault in describe_faults(messages, f"{name}.{option}"):
                    if option not in unread:
                        self.draft.refuse(spot, fault)
        else:
            if not unread:
                self.needs_of[name] = rule.needs_with(loaded)
                self.needs += [(name, need) for need in self.needs_of[name]]

    def _read_rows(self, name: str, rule: RuleClass, setting: Setting) -> set[str]:
        """Read the files that options name, and return the options whose files are at fault."""
        unread = set()
        for option, field in rule.option_fields.items():
            value, spot = setting.options.get(option, (None, replace(setting.spot, folder=None)))
            if not isinstance(field, fields.Rows):
                continue
            if isinstance(named := field.shipped if value is None else value, str):
                try:
                    path = _find_rows(named, spot)
                    self.draft.files.append(path.resolve())
                    rows, warnings = read_rows(path, field.row, field.most)
                except LoadError as error:
                    self.draft.report.problems += error.problems
                    unread.add(option)
                else:
                    self.rows.setdefault(name, {})[option] = rows
                    self.warnings += warnings
        return unread

    def _meet(self, name: str, need: str) -> None:
        if self._met([need], self.classes):
            return
        settings = self.draft.settings
        spot = settings[name].spot
        providers = [need]
        if need not in self.catalog.names:
            providers = [other for other, rule in self.catalog.usable() if need in rule.provides]
        if len(providers) == 1 and providers[0] not in settings:
            settings[providers[0]] = Setting(spot)
            self._switch_on(providers[0], settings[providers[0]])
        elif not providers:
            message = f"`{name}` needs `{need}`, which is not installed. {_HOW_TO_INSTALL}"
            self.draft.refuse(spot, message)
        elif not any(other in settings and settings[other].on for other in providers):
            choices = " or ".join(f"`{other}`" for other in providers)
            self.draft.refuse(spot, f"`{name}` needs {choices} to be on.")

    def _try_together(self, ruleset: Ruleset) -> None:
        """Report what is wrong between the rules that are sound in themselves."""
        sound = set(self.needs_of)
        while unmet := {name for name in sound if not self._met(self.needs_of[name], sound)}:
            sound -= unmet
        rules = {name: options for name, options in ruleset.rules.items() if name in sound}
        book = Rulebook(replace(ruleset, rules=rules), self.catalog)
        # Later faults only follow from leaving the first rule out.
        for name, reason in list(book.left_out.items())[:1]:
            self.draft.refuse(self.draft.settings[name].spot, reason)
        lendable = [name for name, (c, _) in book.commands.items() if "who" in c.arguments]
        for name, spot in self.draft.players_may.items():
            rule = name.partition(".")[0]
            cannot_tell = rule in self.draft.settings and rule not in book.rules
            if name not in lendable and not cannot_tell:
                hint = did_you_mean(name, lendable)
                self.draft.refuse(spot, f"players cannot be given `{name}`{hint}")

    def _met(self, needs: Iterable[str], among: Collection[str]) -> bool:
        return all(any(meets(name, self.classes[name], need) for name in among) for need in needs)


def _find_rows(named: str, spot: Spot) -> Path:
    decks = shipped_decks()
    path = spot.file(named) or decks.get(fields.slug(named))
    if path is None:
        kind = "shipped deck" if spot.folder is None else "file or shipped deck"
        raise LoadError([spot.problem(f"no {kind} `{named[:200]}`{did_you_mean(named, decks)}")])
    return path
